// The kernels that the driver runs. Each has the user's declaration, and calls the function that
// the pipeline made of its body, which runs one work-group:
//
//   void __lp_group_NAME(group, frames, local arrays, variables, the kernel's own parameters...)
//
// `group` points to an lp_cpu_group. `frames` has room for one frame, or if subgroups run
// together, for as many as there would be if each row ended one. It holds anything.
#pragma once

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// The OpenCL C to follow `made.source`.
std::string entries(const reply& made, const machine& target);

}  // namespace lanepack::detail::transform
