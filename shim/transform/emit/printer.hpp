// A module as OpenCL C, instruction for instruction. It knows nothing of lanes, stretches or
// frames.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace lanepack::detail::transform {

/// The text is to follow runtime/wide/wide.h or runtime/checked/checked.h. Functions keep their
/// order, so each must come after those that it calls. Throws `refusal` for what C cannot say.
std::string print(const llvm::Module& module);

}  // namespace lanepack::detail::transform
