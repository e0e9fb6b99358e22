// Making sure that the ICD loader which a program will get loads the layer.
#pragma once

#include <filesystem>

namespace lanepack::runner {

/// Has a new process of `reporter` report the layer. If the usual loader ignores layers, changes
/// this process's environment to bring in one that does not, and shows as many devices. Throws if
/// there is none.
void choose_loader(const std::filesystem::path& reporter);

/// Has a new process of `reporter` report the devices, and says how that failed, if it did.
std::string report_devices(const std::filesystem::path& reporter);

/// One of lanepack's libraries: beside the installed `command`, or else in the build tree.
std::filesystem::path installed_library(const std::filesystem::path& command, const char* name);

/// Adds `entry` to the front of a variable that lists paths.
void prepend_path(const char* variable, const std::filesystem::path& entry);

}  // namespace lanepack::runner
