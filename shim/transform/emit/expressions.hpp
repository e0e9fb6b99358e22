// One instruction as OpenCL C. See c_types.hpp for how values are held.
#pragma once

#include <llvm/IR/Instructions.h>

#include <functional>
#include <string>

namespace lanepack::detail::transform {

/// Gives a value as an expression that needs no more parentheses.
using namer = std::function<std::string(const llvm::Value&)>;

// These throw `unsupported`.

/// For any but a global's address.
std::string constant_text(const llvm::Constant& constant, const namer& name,
                          const llvm::DataLayout& sizes);

/// For any but a phi, an alloca, a call, a load, a store or a terminator.
std::string operation_text(const llvm::Instruction& instruction, const namer& name,
                           const llvm::DataLayout& sizes);

/// Empty for a call that does nothing.
std::string call_text(const llvm::CallInst& call, const namer& name);

}  // namespace lanepack::detail::transform
