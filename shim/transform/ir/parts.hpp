// The functions that a kernel is taken apart into.
#pragma once

#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {

/// The parameters of a function that runs a work-group. The kernel's own come last.
enum group_parameter : unsigned {
  group_record,
  group_frames,
  group_locals,
  group_variables,
  group_own
};

/// An empty one, at the module's end.
inline llvm::Function* group_function_for(llvm::Function& kernel, const llvm::Twine& name) {
  using namespace llvm;
  std::vector<Type*> types(group_own, PointerType::get(kernel.getContext(), global_space));
  types[group_locals] = PointerType::get(kernel.getContext(), local_space);
  append_range(types, kernel.getFunctionType()->params());
  Function* made = Function::Create(FunctionType::get(kernel.getReturnType(), types, false),
                                    Function::ExternalLinkage, name, kernel.getParent());
  made->setMetadata(origin_metadata, kernel.getMetadata(origin_metadata));
  for (const Argument& each : kernel.args()) {
    if (handle_of(each).isValid())
      made->getArg(group_own + each.getArgNo())->addAttr(handle_of(each));
  }
  return made;
}

/// Moves `blocks` to a new function at the module's end, and returns it. `inputs` has all that they
/// use from elsewhere, which become its parameters.
inline llvm::Function* extract_part(llvm::Function& kernel, const llvm::Twine& name,
                                    llvm::ArrayRef<llvm::BasicBlock*> blocks,
                                    llvm::ArrayRef<llvm::Value*> inputs) {
  using namespace llvm;
  SmallVector<Type*> types;
  for (const Value* each : inputs) types.push_back(each->getType());
  Function* part = Function::Create(
      FunctionType::get(Type::getVoidTy(kernel.getContext()), types, false),
      Function::ExternalLinkage, "__lp_part_" + kernel.getName() + "_" + name, kernel.getParent());
  part->setMetadata(origin_metadata, kernel.getMetadata(origin_metadata));
  DenseMap<const Value*, Value*> parameters;
  for (Argument& each : part->args()) {
    parameters[inputs[each.getArgNo()]] = &each;
    const auto* given = dyn_cast<Argument>(inputs[each.getArgNo()]);
    if (given != nullptr && handle_of(*given).isValid()) each.addAttr(handle_of(*given));
  }
  for (BasicBlock* block : blocks) {
    block->removeFromParent();
    block->insertInto(part);
  }
  for (Instruction& each : instructions(part)) {
    for (Use& use : each.operands()) {
      if (Value* parameter = parameters.lookup(use)) use.set(parameter);
    }
  }
  return part;
}

}  // namespace lanepack::detail::transform
