// `lanepack run --simulate --width`.
#pragma once

#include "device/api.hpp"

namespace lanepack::detail::layer::intel {

/// The options under which the program's kernels that require no width have the forced one. Where
/// that cannot be, it says so, and adds none.
std::string with_forced_width(cl_program program, const std::string& options);

/// As the program gave them.
std::string without_forced_width(std::string options);

}  // namespace lanepack::detail::layer::intel
