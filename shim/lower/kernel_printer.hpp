// A flat kernel as OpenCL C with no barrier and no subgroup call.
#pragma once

#include <llvm/IR/Function.h>

#include "lower/globals.hpp"
#include "lower/protocol.hpp"

namespace lanepack::lower {

/// Also sets what `facts` says of memory. Throws `refusal`.
std::string print_kernel(llvm::Function& function, kernel& facts, globals& outside, bool checked);

}  // namespace lanepack::lower
