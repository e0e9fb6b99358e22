// One instruction as OpenCL C. See c_types.hpp for how values are held.
#pragma once

#include <llvm/IR/Instructions.h>

#include <functional>
#include <string>

namespace lanepack::lower {

/// Gives a value as an expression that needs no more parentheses.
using namer = std::function<std::string(const llvm::Value&)>;

// These throw `unsupported`.

/// For any but a global's address.
std::string constant_text(const llvm::Constant& constant, const namer& name);

/// For any but a phi, an alloca, a call, a load, a store or a terminator.
std::string operation_text(const llvm::Instruction& instruction, const namer& name);

/// For a function that has no body, and is none of the transform's own.
std::string built_in_text(const llvm::CallInst& call, const namer& name);

}  // namespace lanepack::lower
