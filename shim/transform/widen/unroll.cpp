#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "transform/ir/library.hpp"
#include "transform/ir/loops.hpp"
#include "transform/passes/passes.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

constexpr unsigned most_trips = 32;
constexpr size_t most_of_a_loop = 700;  // In instructions, once it is unrolled.
constexpr size_t most_growth = 1500;

using constants = DenseMap<Value*, Constant*>;

/// Null if it is not a constant, given those `known`.
Constant* evaluated(Value* value, const constants& known, unsigned depth = 0) {
  auto* made = dyn_cast<Instruction>(value);
  if (made == nullptr) return dyn_cast<Constant>(value);
  if (depth > 4 || !isa<BinaryOperator, CastInst, ICmpInst>(made)) return known.lookup(value);
  SmallVector<Constant*> given;
  for (Value* each : made->operands()) given.push_back(evaluated(each, known, depth + 1));
  if (is_contained(given, nullptr)) return nullptr;
  const DataLayout& sizes = made->getModule()->getDataLayout();
  const auto* test = dyn_cast<ICmpInst>(made);
  return test != nullptr
             ? ConstantFoldCompareInstOperands(test->getPredicate(), given[0], given[1], sizes)
             : ConstantFoldInstOperands(made, given, sizes);
}

/// Of a loop that only its first block leaves. 0 if they are unknown or many.
unsigned trips_of(const Loop& loop) {
  auto* branch = dyn_cast<BranchInst>(loop.getHeader()->getTerminator());
  BasicBlock* from = loop.getLoopPredecessor();
  if (branch == nullptr || from == nullptr || loop.getLoopLatch() == nullptr ||
      loop.getExitingBlock() != loop.getHeader())
    return 0;
  constants known;
  for (unsigned trips = 0; trips <= most_trips; ++trips, from = loop.getLoopLatch()) {
    constants next;
    for (PHINode& phi : loop.getHeader()->phis())
      next[&phi] = evaluated(phi.getIncomingValueForBlock(from), known);
    known = std::move(next);
    const auto* holds = dyn_cast_or_null<ConstantInt>(evaluated(branch->getCondition(), known));
    if (holds == nullptr) return 0;
    if (!loop.contains(branch->getSuccessor(holds->isOne() ? 0 : 1))) return trips;
  }
  return 0;
}

bool gains_by_constants(const Instruction& each, unrolling aim) {
  const Value* pointer = getLoadStorePointerOperand(&each);
  if (aim == unrolling::for_accesses)
    return pointer != nullptr && !each.hasMetadata(own_access) &&
           space_behind(*pointer) != local_space;
  return pointer != nullptr ? isa<AllocaInst>(getUnderlyingObject(pointer, 0))
                            : calls(each, "__lp_meet_to_take");
}

/// Puts a copy of each trip before the loop, whose own first block then only leaves it.
void copy_trips(const Loop& loop, ArrayRef<BasicBlock*> blocks, unsigned trips) {
  BasicBlock* header = loop.getHeader();
  BasicBlock* latch = loop.getLoopLatch();
  BasicBlock* before = loop.getLoopPredecessor();
  auto* test = cast<BranchInst>(header->getTerminator());
  const bool stays_if = loop.contains(test->getSuccessor(0));
  for (unsigned trip = 0; trip < trips; ++trip) {
    ValueToValueMapTy copies;
    SmallVector<BasicBlock*> made;
    for (const BasicBlock* block : blocks) {
      copies[block] = made.emplace_back(CloneBasicBlock(block, copies, "", header->getParent()));
      made.back()->moveBefore(header);
    }
    auto* start = cast<BasicBlock>(copies[header]);
    auto* end = cast<BasicBlock>(copies[latch]);
    for (PHINode& phi : header->phis()) {
      auto* copy = cast<Instruction>(copies[&phi]);
      copies[&phi] = phi.getIncomingValueForBlock(before);
      copy->eraseFromParent();
    }
    ReplaceInstWithInst(start->getTerminator(),
                        BranchInst::Create(test->getSuccessor(stays_if ? 0 : 1)));
    remapInstructionsInBlocks(made, copies);
    end->getTerminator()->replaceSuccessorWith(start, header);
    end->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    before->getTerminator()->replaceSuccessorWith(header, start);
    for (PHINode& phi : header->phis()) {
      Value* next = phi.getIncomingValueForBlock(latch);
      phi.setIncomingValueForBlock(before, copies.count(next) != 0 ? &*copies[next] : next);
      phi.replaceIncomingBlockWith(before, end);
    }
    before = end;
  }
  test->setCondition(ConstantInt::getBool(header->getContext(), !stays_if));
}

}  // namespace

void unroll(Function& kernel, unrolling aim) {
  size_t left = most_growth;
  for (bool changed = true; changed;) {
    changed = false;
    const DominatorTree dominators(kernel);
    const LoopInfo loops(dominators);
    std::map<const Loop*, std::vector<BasicBlock*>> innermost;
    for (BasicBlock& block : kernel) {
      const Loop* loop = loops.getLoopFor(&block);
      if (loop != nullptr && loop->isInnermost()) innermost[loop].push_back(&block);
    }
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      size_t size = 0;
      bool gains = false;
      bool waits = false;
      for (const BasicBlock* block : innermost[loop]) {
        size += block->size();
        gains |=
            any_of(*block, [&](const Instruction& each) { return gains_by_constants(each, aim); });
        waits |= any_of(*block, watches_memory) || any_of(*block, is_barrier);
      }
      const size_t trips = gains && !waits ? trips_of(*loop) : 0;
      // Only accesses in one block are merged.
      if (aim == unrolling::for_accesses && innermost[loop].size() > 3) continue;
      if (trips == 0 || trips * size > std::min(left, most_of_a_loop)) continue;
      left -= (trips - 1) * size;
      copy_trips(*loop, innermost[loop], trips);
      changed = true;
    }
    if (changed) simplify(kernel);
  }
}

}  // namespace lanepack::detail::transform
