// What a kernel's declaration says.
#pragma once

#include <llvm/IR/Function.h>

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// All but its use of memory. Throws `refusal` if the kernel requires a width that the target has
/// not.
kernel describe(const llvm::Function& function, const machine& target);

/// Gives each image, sampler and pipe its `handle_attribute`.
void name_handles(llvm::Function& function);

}  // namespace lanepack::detail::transform
