// Inlining that keeps blocks in the order of the source, which LLVM's does not.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Function.h>

#include <set>

namespace lanepack::detail::transform {

/// A built-in, or a part of lanepack's header. Its code is put down to the line that calls it.
bool is_ours(const llvm::Function& function);

/// Inlines the calls that `is_wanted` takes, and those that they bring, and then simplifies.
/// Returns the other helpers.
std::set<const llvm::Function*> inline_calls(
    llvm::Function& function, llvm::function_ref<bool(const llvm::Function&)> is_wanted);

/// For a function that is not inlined: each work-item, and each call, may change its own copy of a
/// struct.
void copy_structs(llvm::Function& function);

}  // namespace lanepack::detail::transform
