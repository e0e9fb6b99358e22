// A program's source and binary, and builds of it that the application does not see.
#pragma once

#include "layer/intel/hooks.hpp"

namespace lanepack::detail::layer::intel {

/// Empty for a program that was made from anything else.
std::string source_of(cl_program program);
std::string binary_of(cl_program program);

/// Null if there is no source, or it does not build. It is a copy, as the driver may crash on a
/// program with variables that has been built twice.
std::shared_ptr<_cl_program> built_copy(cl_program program, const std::string& options);

}  // namespace lanepack::detail::layer::intel
