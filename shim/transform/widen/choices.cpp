#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "transform/widen/shapes.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Where that way from `head` leads, past a block of its own that may run for any lane.
BasicBlock* end_of_arm(BasicBlock& head, BasicBlock* first) {
  const auto is_harmless = [](const Instruction& each) {
    return each.isTerminator() ||
           (!is_keepsake(each) && !each.mayReadOrWriteMemory() &&
            each.getOpcode() != Instruction::FDiv && isSafeToSpeculativelyExecute(&each));
  };
  const bool is_passed = first->getSinglePredecessor() == &head && first->size() <= 12 &&
                         first->getSingleSuccessor() != nullptr && all_of(*first, is_harmless);
  return is_passed ? first->getSingleSuccessor() : first;
}

}  // namespace

void make_selects(Function& kernel, unsigned width) {
  const shapes known(kernel, width);
  const loop_nest& nest = known.nest;
  for (const auto [place, end] : known.flow.reunions) {
    BasicBlock& head = *nest.blocks[place];
    BasicBlock* join = nest.blocks[end];
    auto* branch = dyn_cast<BranchInst>(head.getTerminator());
    const auto only_chooses = [&, place = place](BasicBlock* first) {
      return end_of_arm(head, first) == join &&
             nest.around(nest.place(first)) == nest.around(place);
    };
    if (branch == nullptr || nest.around(end) != nest.around(place) ||
        nest.starting_at(end) != nullptr || !all_of(successors(&head), only_chooses))
      continue;
    SmallVector<BasicBlock*, 2> sources;
    for (BasicBlock* first : successors(&head)) sources.push_back(first == join ? &head : first);
    for (BasicBlock* arm : sources) {
      while (arm != &head && arm->size() > 1) arm->front().moveBefore(branch);
    }
    IRBuilder<> at(branch);
    for (PHINode& phi : join->phis()) {
      Value* chosen =
          at.CreateSelect(branch->getCondition(), phi.getIncomingValueForBlock(sources[0]),
                          phi.getIncomingValueForBlock(sources[1]));
      for (BasicBlock* source : sources) phi.removeIncomingValue(source, false);
      phi.addIncoming(chosen, &head);
    }
    ReplaceInstWithInst(branch, BranchInst::Create(join));
    for (BasicBlock* arm : sources) {
      if (arm != &head) arm->eraseFromParent();
    }
    if (join->getSinglePredecessor() != nullptr) FoldSingleEntryPHINodes(join);
  }
}

}  // namespace lanepack::detail::transform
