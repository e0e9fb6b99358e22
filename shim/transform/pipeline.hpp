// A linked program, through the passes, to OpenCL C with no barrier and no subgroup call.
#pragma once

#include <llvm/IR/Module.h>

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// `module` has the built-ins that it calls. Throws `refusal`.
reply run_pipeline(llvm::Module& module, const machine& target);

}  // namespace lanepack::detail::transform
