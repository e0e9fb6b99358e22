// Telling calls apart, and making them. Those of the transform's own start with `__lp_`: the
// primitives in runtime/built_ins/primitives.h, and the functions in the rest of runtime/.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// As OpenCL C spells it, without the parameters that overloading adds. Empty for no call.
inline llvm::StringRef callee_of(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr) return "";
  llvm::StringRef name = call->getCalledOperand()->getName();
  size_t length = 0;
  const bool mangled = name.consume_front("_Z") && !name.consumeInteger(10, length);
  return mangled ? name.take_front(length) : name;
}

inline bool calls(const llvm::Value& value, llvm::StringRef prefix) {
  return callee_of(value).consume_front(prefix);
}

/// Where lanes wait for each other.
inline bool is_site(const llvm::Value& value) { return calls(value, "__lp_meet"); }
inline bool is_barrier(const llvm::Value& value) { return calls(value, "__lp_meet_work_group"); }
/// Every site's first arguments, which are zero until a pass gives them.
enum site_argument : unsigned { site_frame, site_place, site_lanes };

/// Makes each site start a block, and returns those blocks.
inline std::vector<llvm::BasicBlock*> split_at_sites(llvm::Function& kernel) {
  std::vector<llvm::Instruction*> sites;
  for (llvm::Instruction& each : instructions(kernel)) {
    if (is_site(each)) sites.push_back(&each);
  }
  std::vector<llvm::BasicBlock*> blocks;
  for (llvm::Instruction* site : llvm::reverse(sites))
    blocks.push_back(site->getParent()->splitBasicBlock(site));
  return blocks;
}

/// The attribute of a function that is only a few tests and calls, and is to be inlined.
constexpr const char* inline_attribute = "lanepack.inline";

/// The attribute of a parameter that is an image, a sampler or a pipe: its type in OpenCL C.
constexpr const char* handle_attribute = "lanepack.handle";

inline llvm::Attribute handle_of(const llvm::Argument& parameter) {
  return parameter.getParent()->getAttributes().getParamAttr(parameter.getArgNo(),
                                                             handle_attribute);
}

inline unsigned components_of(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

inline llvm::PointerType* pointer_type(llvm::IRBuilder<>& at, address_space space = global_space) {
  return llvm::PointerType::get(at.getContext(), space);
}

/// Declares the function if need be.
inline llvm::CallInst* make_call(llvm::IRBuilder<>& at, llvm::Type* result, llvm::StringRef name,
                                 llvm::ArrayRef<llvm::Value*> arguments = {}) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* each : arguments) types.push_back(each->getType());
  llvm::FunctionCallee callee = at.GetInsertBlock()->getModule()->getOrInsertFunction(
      name, llvm::FunctionType::get(result, types, false));
  llvm::CallInst* call = at.CreateCall(callee, arguments);
  call->setCallingConv(llvm::cast<llvm::Function>(callee.getCallee())->getCallingConv());
  return call;
}

/// Gives each call of the primitive `name` this value, unless it is that value.
template <class Instructions>
void replace_calls(Instructions&& all, llvm::StringRef name, llvm::Value* value) {
  for (llvm::Instruction& each : llvm::make_early_inc_range(all)) {
    if (callee_of(each) != name || &each == value) continue;
    each.replaceAllUsesWith(value);
    each.eraseFromParent();
  }
}

}  // namespace lanepack::detail::transform
