// An author's kernels through the transform, with no layer.
#pragma once

#include "call/engine_state.hpp"
#include "lanepack/kernel.hpp"

namespace lanepack::detail {

/// With a `width` of 0, the usual one. Throws for a width that the transform lacks.
subgroup_target transformed_target(unsigned width);

/// Throws `build_error`.
handle<cl_program> build_transformed(const engine_state& state, const subgroup_target& target,
                                     const std::string& source, const std::string& options);

}  // namespace lanepack::detail
