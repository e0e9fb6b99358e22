// Making a subgroup's lanes go through local and volatile memory in step, as on most GPUs.
#pragma once

#include <llvm/IR/Function.h>

namespace lanepack::lower {

/// Adds a site between any two such accesses that may touch one array, unless both only read.
/// It adds none from an atomic exchange to the next site.
void keep_in_lockstep(llvm::Function& kernel);

}  // namespace lanepack::lower
