#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "transform/ir/loops.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

void add_keepsakes(const loop_nest& nest, Instruction& value) {
  const unsigned place = nest.place(value);
  std::map<const loop_span*, Instruction*> keepsakes;  // By the loop that their uses are still in.
  for (Use& use : make_early_inc_range(value.uses())) {
    const loop_span* shared = nest.around(place, nest.place_of_use(use));
    if (shared == nest.around(place)) continue;
    Instruction*& kept = keepsakes[shared];
    if (kept == nullptr) kept = new FreezeInst(&value, "", value.getParent()->getTerminator());
    use.set(kept);
  }
}

}  // namespace

void close_loops(Function& kernel) {
  BasicBlock* exit = BasicBlock::Create(kernel.getContext());
  for (BasicBlock& block : kernel) {
    if (succ_empty(&block)) ReplaceInstWithInst(block.getTerminator(), BranchInst::Create(exit));
  }
  exit->insertInto(&kernel);
  ReturnInst::Create(kernel.getContext(), exit);

  const loop_nest nest(kernel);
  std::set<unsigned> waits;
  for (Instruction* each : SmallVector<Instruction*>(make_pointer_range(instructions(kernel)))) {
    add_keepsakes(nest, *each);
    if (!watches_memory(*each)) continue;
    for (auto* loop = nest.around(nest.place(*each)); loop != nullptr; loop = loop->outer)
      waits.insert(loop->last);
  }
  for (const unsigned last : waits) {
    IRBuilder<> at(nest.blocks[last]->getTerminator());
    make_call(at, at.getVoidTy(), "__lp_pause");
  }
}

}  // namespace lanepack::detail::transform
