// What kind of call an instruction is.
#pragma once

#include <llvm/IR/Instructions.h>

#include <string>

#include "lower/protocol.hpp"

namespace lanepack::lower {

/// As OpenCL C spells it, without the parameters that overloading adds. Empty for no call.
inline std::string callee_of(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr) return "";
  llvm::StringRef name = call->getCalledOperand()->getName();
  size_t length = 0;
  const bool mangled = name.consume_front("_Z") && !name.consumeInteger(10, length);
  return (mangled ? name.take_front(length) : name).str();
}

inline bool calls(const llvm::Value& value, const char* prefix) {
  return callee_of(value).rfind(prefix, 0) == 0;
}

/// Where lanes wait for each other. See kernels/builtins/primitives.h.
inline bool is_site(const llvm::Value& value) { return calls(value, "__lp_meet"); }
inline bool is_barrier(const llvm::Value& value) { return calls(value, "__lp_meet_work_group"); }

}  // namespace lanepack::lower
