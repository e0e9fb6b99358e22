#include "transform/passes/inlining.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "transform/passes/helpers.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// A private copy of a struct that is passed by value, made where `at` stands.
Value* copy_of(Value& original, const Argument& parameter, Instruction& at, AllocaInst*& copy) {
  Function& function = *at.getFunction();
  Type* type = parameter.getParamByValType();
  copy = IRBuilder<>(&function.front().front()).CreateAlloca(type);
  copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
  return IRBuilder<>(&at).CreateMemCpy(
      copy, {}, &original, {}, function.getParent()->getDataLayout().getTypeAllocSize(type));
}

/// A helper's large arrays, each with its one copy in a caller. Two calls of it never overlap.
using shared_arrays = DenseMap<const Value*, AllocaInst*>;

/// Returns the blocks that it adds.
SmallVector<BasicBlock*> inline_in_place(CallInst& call, const Function& callee,
                                         shared_arrays& arrays) {
  Function& caller = *call.getFunction();
  ValueToValueMapTy copies;
  for (const Argument& parameter : callee.args()) {
    Value* given = call.getArgOperand(parameter.getArgNo());
    AllocaInst* copy = nullptr;
    if (parameter.hasByValAttr()) copy_of(*given, parameter, call, copy);
    copies[&parameter] = copy != nullptr ? copy : given;
  }
  BasicBlock* before = call.getParent();
  BasicBlock* after = before->splitBasicBlock(&call);
  SmallVector<BasicBlock*> blocks;
  for (const BasicBlock& block : callee) {
    copies[&block] = blocks.emplace_back(CloneBasicBlock(&block, copies, "", &caller));
    blocks.back()->moveBefore(after);
  }
  remapInstructionsInBlocks(blocks, copies);
  for (const Instruction& each : callee.front()) {
    if (!isa<AllocaInst>(each) || array_bytes(cast<AllocaInst>(each)) < 1024) continue;
    auto* copy = cast<AllocaInst>(copies[&each]);
    if (const auto [first, is_new] = arrays.try_emplace(&each, copy); !is_new) {
      copy->replaceAllUsesWith(first->second);
      copy->eraseFromParent();
    }
  }
  before->getTerminator()->setSuccessor(0, blocks.front());

  PHINode* result = call.use_empty() ? nullptr : IRBuilder<>(&call).CreatePHI(call.getType(), 1);
  const bool ours = is_ours(callee);
  for (BasicBlock* block : blocks) {
    for (Instruction& each : make_early_inc_range(*block)) {
      if (ours) each.setDebugLoc(call.getDebugLoc());
      if (isa<AllocaInst>(each)) each.moveBefore(&caller.front().front());
    }
    if (auto* exit = dyn_cast<ReturnInst>(block->getTerminator())) {
      if (result != nullptr) result->addIncoming(exit->getReturnValue(), block);
      ReplaceInstWithInst(exit, BranchInst::Create(after));
    }
  }
  if (result != nullptr) call.replaceAllUsesWith(result);
  call.eraseFromParent();
  return blocks;
}

}  // namespace

bool is_ours(const Function& function) {
  const DISubprogram* known = function.getSubprogram();
  return known == nullptr || known->getFilename().contains("lanepack/backends/") ||
         known->getFilename().contains("lanepack/detail/") || known->getName().find("lp_") == 0;
}

std::set<const Function*> inline_calls(Function& function,
                                       function_ref<bool(const Function&)> is_wanted) {
  std::set<const Function*> left;
  std::vector<CallInst*> waiting;  // From the last on, each split moves only a few instructions.
  const auto note = [&](BasicBlock& block) {
    for (Instruction& each : block) {
      const Function* callee = helper_called_by(each);
      if (callee == nullptr) continue;
      is_wanted(*callee) ? waiting.push_back(cast<CallInst>(&each)) : void(left.insert(callee));
    }
  };
  for_each(function, note);
  if (waiting.empty()) return left;
  for (shared_arrays arrays; !waiting.empty();) {
    CallInst* call = waiting.back();
    waiting.pop_back();
    for (BasicBlock* block : inline_in_place(*call, *helper_called_by(*call), arrays)) note(*block);
  }
  simplify(function);
  return left;
}

void copy_structs(Function& function) {
  for (Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr()) continue;
    AllocaInst* copy = nullptr;
    const Value* copying = copy_of(parameter, parameter, function.front().front(), copy);
    parameter.replaceUsesWithIf(copy, [&](const Use& use) { return use.getUser() != copying; });
  }
}

}  // namespace lanepack::detail::transform
