// From a built program to the driver's binary, and back.
#pragma once

#include <string>

#include "lanepack/handle.hpp"

namespace lanepack::detail {

std::string binary_of(cl_program program, cl_device_id device);

/// `binary` must be whole: PoCL crashes on a truncated one.
handle<cl_program> build_binary(cl_context context, cl_device_id device, const std::string& binary,
                                const std::string& options);

/// Throws, for a `call` whose compiler ran out of memory. PoCL has then left the program locked,
/// and releasing it would wait for ever.
[[noreturn]] void abandon(handle<cl_program> program, const char* call);

}  // namespace lanepack::detail
