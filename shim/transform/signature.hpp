// What a program's declarations say.
#pragma once

#include <llvm/IR/Function.h>

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// Throws `refusal` if the program's variables are too large, or need code to make them.
void require_plain_variables(const llvm::Module& module);

/// All but its use of memory. Throws `refusal` if the kernel requires a width that the target has
/// not.
kernel describe(const llvm::Function& function, const machine& target);

/// Gives each image, sampler and pipe its `handle_attribute`.
void name_handles(llvm::Function& function);

}  // namespace lanepack::detail::transform
