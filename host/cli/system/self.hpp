// What the command needs of an operating system besides shim/base/system. `linux` and `windows`
// each implement this folder's header.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/system/descriptor.hpp"

namespace lanepack::cli {

constexpr int standard_input = 0;
constexpr int standard_output = 1;
constexpr int standard_error = 2;

/// Makes the standard streams carry bytes, and terminals show UTF-8. Returns the arguments in that.
std::vector<std::string> start_command(int argc, char** argv);
/// Undoes what `start_command` did to signals, for a program that takes this one's place.
void restore_inherited_signals();

/// This executable, wherever it was moved.
std::filesystem::path own_path();
/// A name that starts this very executable, even if an upgrade replaces it meanwhile.
std::string own_program();
/// The system and its version, with no name of a machine or a user.
std::string system_name();

/// Under a memory cap, returns in a child process. The parent ends as the child does, but turns a
/// driver's crash into an error that names the cap. No driver has been loaded yet.
void watch_for_crashes();
/// For a worker: it ends with its parent, and a crash leaves no dump and shows no dialog.
void be_expendable();

bool is_terminal(int stream);
/// Keeps a file that is opened later from standing in for a closed stdin, stdout or stderr.
void reserve_standard_descriptors();
/// Takes stdout for the caller alone: whatever else prints there, such as a kernel, goes to stderr.
detail::descriptor divert_standard_output();

/// A file size limit, and with `on_pipes` a closed pipe, fail a write instead of ending the
/// process.
void survive_failed_writes(bool on_pipes);
/// Removes this file if the process is interrupted, until it is called with null.
void remove_on_interrupt(const std::filesystem::path* leftover);

/// A path to `folder` that has no quotation mark, for a compiler's options. It may make a link at
/// `spare`.
std::filesystem::path unquoted_path(const std::filesystem::path& folder,
                                    const std::filesystem::path& spare);

}  // namespace lanepack::cli
