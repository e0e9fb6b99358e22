// Intel's driver in the mode that needs no hardware. Its other modes use a GPU, or dial a socket.
#pragma once

#include <string>

#include "layer/intel/settings.hpp"

namespace lanepack::detail::layer::intel {

/// The library to open. Throws `error`, with what to install.
std::string find_driver(const simulated_gpu& gpu);

/// Sets the driver's debug keys in this process's environment. They have no effect until
/// `open_driver`, so a copy of the driver that is reached some other way stays as it is.
void export_driver_keys(const simulated_gpu& gpu);

/// Returns the library's handle. Throws `error` if anything could put it in another mode.
void* open_driver(const simulated_gpu& gpu);

}  // namespace lanepack::detail::layer::intel
