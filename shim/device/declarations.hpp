// The one list of OpenCL C's built-in functions. It declares just those that a program names, for a
// compiler that would otherwise parse all ten thousand, and tells the transform what a driver has.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lanepack::detail {

enum class built_in_kind {
  none,
  computes,
  moves_bits,  // It does the same for any type of the same size.
};

/// What a function of OpenCL C 1.2, or of its halves and images, does with its arguments.
built_in_kind built_in_named(const std::string& name);

/// Makes clang pass over opencl-c.h, as if it had been read.
constexpr const char* without_opencl_c_h = " -D_OPENCL_H_";

/// Every overload of each function of OpenCL C 1.2 that is a word of `source`, or that starts with
/// a word before a `##`. Nothing if `source` has images, asynchronous copies, `convert_half` or a
/// later `ctz`.
std::optional<std::string> declarations_for(std::string_view source);

/// Whether a build with those may have failed for want of one, and so is to be tried without.
bool may_lack_a_declaration(std::string_view log);

}  // namespace lanepack::detail
