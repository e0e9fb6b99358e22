// A loader layer that fails one OpenCL call on request, and counts references to objects.
// Link with it, and name it in OPENCL_LAYERS.
#pragma once

#include <CL/cl.h>

#include <map>
#include <string>

namespace lanepack::test::layer {

/// What a failed call returns. Any call may.
constexpr cl_int status = CL_OUT_OF_HOST_MEMORY;

/// Whether the loader has put the layer to use.
bool is_loaded();

/// Lets `passing` calls through, and fails the next. Retains and releases are never failed.
void fail_after(size_t passing);
/// Fails no more, and returns the name of the call that failed, if one did.
std::string stop_failing();

/// The references that the program holds, by the call that made each object. A release too many
/// shows as a negative count.
std::map<std::string, int> references();

}  // namespace lanepack::test::layer
