#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

constexpr unsigned most_instructions = 2'000'000;

/// A private copy of a struct that is passed by value, made where `at` stands.
Value* copy_of(Value& original, const Argument& parameter, Instruction& at, AllocaInst*& copy) {
  Function& function = *at.getFunction();
  Type* type = parameter.getParamByValType();
  copy = IRBuilder<>(&function.front().front()).CreateAlloca(type);
  copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
  return IRBuilder<>(&at).CreateMemCpy(
      copy, {}, &original, {}, function.getParent()->getDataLayout().getTypeAllocSize(type));
}

/// Its code is put down to the line that calls it.
bool is_ours(const Function& function) {
  const DISubprogram* known = function.getSubprogram();
  return known == nullptr || known->getFilename().contains("lanepack/backends/") ||
         known->getFilename().contains("lanepack/detail/") || known->getName().find("lp_") == 0;
}

void inline_in_place(CallInst& call, const Function& callee) {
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
}

/// to_global and its kin, where it is plain what the pointer points to.
void resolve_address_spaces(Function& function) {
  for (Instruction& each : make_early_inc_range(instructions(function))) {
    if (!calls(each, "__to_")) continue;
    SmallVector<const Value*> objects;
    getUnderlyingObjects(each.getOperand(0), objects, nullptr, 0);
    const unsigned space = objects.front()->getType()->getPointerAddressSpace();
    if (space == any_space || any_of(objects, [&](const Value* object) {
          return object->getType()->getPointerAddressSpace() != space;
        })) {
      throw refusal(place_of(each), unsupported("asking where a generic pointer points, unless "
                                                "the answer is the same in every run"));
    }
    each.replaceAllUsesWith(
        space == each.getType()->getPointerAddressSpace()
            ? IRBuilder<>(&each).CreateAddrSpaceCast(each.getOperand(0), each.getType())
            : Constant::getNullValue(each.getType()));
    each.eraseFromParent();
  }
}

/// Callees come first, so that each is simplified once however often it is inlined.
void flatten(Function& function, std::map<const Function*, bool>& is_flat) {
  if (!is_flat.try_emplace(&function, false).second) return;
  std::vector<CallInst*> sites;
  for (Instruction& each : instructions(function)) {
    if (auto* call = dyn_cast<CallInst>(&each)) sites.push_back(call);
  }
  size_t size = function.getInstructionCount();
  for (CallInst* call : reverse(sites)) {  // Backwards, each split moves only a few instructions.
    auto* callee = dyn_cast<Function>(call->getCalledOperand());
    if (callee == nullptr) throw refusal(place_of(*call), unsupported("assembly or blocks"));
    if (callee->isDeclaration()) continue;
    const std::string name = callee_of(*call).str();
    if (callee->getFunctionType() != call->getFunctionType())
      throw refusal(place_of(*call), "this call does not match the definition of '" + name + "'");
    flatten(*callee, is_flat);
    if (!is_flat[callee])
      throw refusal(place_of(*call), "OpenCL C has no recursion, as in '" + name + "'");
    if ((size += callee->getInstructionCount()) > most_instructions)
      throw refusal(place_of(*call), unsupported("kernels of over two million instructions"));
    inline_in_place(*call, *callee);
  }
  simplify(function);
  is_flat[&function] = true;
}

}  // namespace

std::vector<Function*> flatten(Module& module) {
  std::vector<Function*> kernels;
  std::map<const Function*, bool> is_flat;
  for (Function& function : module) {
    if (function.getCallingConv() == CallingConv::SPIR_KERNEL && !function.isDeclaration())
      kernels.push_back(&function);
  }
  for (Function* kernel : kernels) flatten(*kernel, is_flat);
  for (Function* kernel : kernels) {
    resolve_address_spaces(*kernel);
    // Each work-item may change its own copy of a struct.
    for (Argument& parameter : kernel->args()) {
      if (!parameter.hasByValAttr()) continue;
      AllocaInst* copy = nullptr;
      const Value* copying = copy_of(parameter, parameter, kernel->front().front(), copy);
      parameter.replaceUsesWithIf(copy, [&](const Use& use) { return use.getUser() != copying; });
    }
    kernel->setMetadata(origin_metadata, kernel->getSubprogram());
    kernel->setSubprogram(nullptr);
  }
  for (Function& function : module) {
    if (function.getCallingConv() != CallingConv::SPIR_KERNEL) function.deleteBody();
  }
  return kernels;
}

}  // namespace lanepack::detail::transform
