// Clang's own built-ins, such as __builtin_add_overflow and __sync_fetch_and_add.
#pragma once

#include <llvm/IR/Function.h>

namespace lanepack::detail::transform {

/// Replaces what clang makes of them with plain instructions, and calls of OpenCL C's built-ins.
/// Any that it does not know stays, for the printer to refuse.
void expand_intrinsics(llvm::Function& function);

}  // namespace lanepack::detail::transform
