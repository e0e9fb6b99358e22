#include <llvm/IR/CFG.h>

#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

void take_shortcuts(Function& kernel) {
  SmallPtrSet<const BasicBlock*, 32> earlier;
  for (BasicBlock& block : kernel) {
    auto* truth = dyn_cast<PHINode>(&block.front());
    auto* branch = dyn_cast_or_null<BranchInst>(block.front().getNextNode());
    const bool only_joins =
        truth != nullptr && branch != nullptr && branch->isConditional() && truth->hasOneUse() &&
        branch->getCondition() == truth &&
        all_of(truth->blocks(), [&](BasicBlock* from) { return earlier.contains(from); });
    earlier.insert(&block);
    for (unsigned k = only_joins ? truth->getNumIncomingValues() : 0; k-- > 0;) {
      const auto* known = dyn_cast<ConstantInt>(truth->getIncomingValue(k));
      BasicBlock* from = truth->getIncomingBlock(k);
      BasicBlock* to = branch->getSuccessor(known != nullptr && known->isOne() ? 0 : 1);
      if (known == nullptr || truth->getNumIncomingValues() == 1 ||
          count(successors(from), &block) != 1 || is_contained(successors(from), to))
        continue;
      for (PHINode& phi : to->phis()) phi.addIncoming(phi.getIncomingValueForBlock(&block), from);
      from->getTerminator()->replaceSuccessorWith(&block, to);
      truth->removeIncomingValue(k);
    }
  }
}

}  // namespace lanepack::detail::transform
