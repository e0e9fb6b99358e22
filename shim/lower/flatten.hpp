// Making each kernel one function, whose blocks lie in the order of the source.
//
// That order says which lanes meet. LLVM's inliner and most of its passes merge, copy or move
// blocks, so only passes that leave them in place run here.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace lanepack::lower {

/// Inlines every function that has a body, and returns the kernels. Throws `refusal`.
std::vector<llvm::Function*> flatten(llvm::Module& module);

/// Gives each call of the primitive `name` this value.
void settle(llvm::Function& function, const char* name, unsigned value);

/// Turns variables into values, folds constants, and drops what is then unused.
void simplify(llvm::Function& function);

}  // namespace lanepack::lower
