// What a kernel's declaration says.
#pragma once

#include <llvm/IR/Function.h>

#include "lower/protocol.hpp"

namespace lanepack::lower {

/// All but its use of memory. Throws `refusal` if the kernel requires a width that the target has
/// not.
kernel describe(const llvm::Function& function, const machine& target);

/// The type of an image or a sampler, as in "read_only image2d_t". Empty for any other parameter.
std::string handle_type(const llvm::Argument& parameter);

}  // namespace lanepack::lower
