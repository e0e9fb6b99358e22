// Declarations of just the built-in functions that a program names, for a compiler that would
// otherwise parse those of all ten thousand.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lanepack::detail {

/// Makes clang pass over opencl-c.h, as if it had been read.
constexpr const char* without_opencl_c_h = " -D_OPENCL_H_";

/// Every overload of each function of OpenCL C 1.2 that is a word of `source`, or that starts with
/// a word before a `##`. Nothing if `source` has images, asynchronous copies or a later `ctz`.
std::optional<std::string> declarations_for(std::string_view source);

/// Whether a build with those may have failed for want of one, and so is to be tried without.
bool may_lack_a_declaration(std::string_view log);

}  // namespace lanepack::detail
