#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>
#include <set>

#include "transform/ir/loops.hpp"
#include "transform/ir/stretches.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

struct source_loop {
  unsigned last = 0;  // The place of the last block that jumps back.
  bool yields = false;
};

class cutter {
 public:
  explicit cutter(Function& kernel) : kernel_(kernel) {
    entries_.insert(&kernel.front());
    for (const BasicBlock* block : split_at_sites(kernel)) entries_.insert(block);
    for (BasicBlock& block : kernel) {
      places_[&block] = blocks_.size();
      blocks_.push_back(&block);
    }
  }

  void run() {
    find_loops();
    while (!assign_blocks()) continue;
    for (BasicBlock* block : blocks_) {
      if (entries_.count(block) == 0) continue;
      numbers_[block] = stretches_.size();
      stretches_.push_back({block});
    }
    for (BasicBlock* block : blocks_) {
      if (entries_.count(block) == 0) stretches_[number_of(block)].push_back(block);
    }
    mark_entries();
    for (const auto& blocks : stretches_) {
      for (BasicBlock* block : blocks) {
        if (block != &kernel_.back()) block->moveAfter(&kernel_.back());
        split_exits(*block);
      }
    }
  }

 private:
  /// A loop is all that lies between its ends in the source, so it holds the code before a `break`.
  void find_loops() {
    for (const BasicBlock* block : blocks_) {
      for (const BasicBlock* next : successors(block)) {
        if (places_[next] <= places_[block]) loops_[next].last = places_[block];
      }
    }
    for (auto& [first, loop] : loops_) {
      bool has_site = false;
      for (unsigned place = places_[first]; place <= loop.last; ++place) {
        has_site |= is_site(blocks_[place]->front());
        loop.yields |= any_of(*blocks_[place], watches_memory);
      }
      if (has_site || loop.yields) entries_.insert(first);
    }
  }

  /// A block that two stretches lead to starts a third. False if a loop then needs another look.
  bool assign_blocks() {
    entry_of_.clear();
    const auto joins = [&](const BasicBlock* block) {
      return entries_.count(block) == 0 && any_of(predecessors(block), [&](const BasicBlock* from) {
               const BasicBlock* entry = entry_of_.lookup(from);
               return entry != nullptr && entry != entry_of_.lookup(block);
             });
    };
    for (const BasicBlock* block : ReversePostOrderTraversal<const Function*>(&kernel_)) {
      for (const BasicBlock* from : predecessors(block)) {
        if (const BasicBlock* entry = entry_of_.lookup(from)) entry_of_[block] = entry;
      }
      if (joins(block)) entries_.insert(block);
      if (entries_.count(block) != 0) entry_of_[block] = block;
    }
    const size_t before = entries_.size();
    for (const BasicBlock* block : blocks_) {
      if (joins(block)) entries_.insert(block);
    }
    return entries_.size() == before;
  }

  unsigned number_of(const BasicBlock* block) const {
    return numbers_.lookup(entry_of_.lookup(block));
  }

  void mark_entries() {
    for (unsigned first = 0; first < stretches_.size(); ++first) {
      BasicBlock* entry = stretches_[first].front();
      const source_loop loop = loops_[entry];
      unsigned end = first;
      for (const BasicBlock* from : predecessors(entry)) end = std::max(end, number_of(from) + 1);
      while (end != first && end < stretches_.size() && places_[stretches_[end][0]] <= loop.last)
        ++end;
      IRBuilder<> at(entry, entry->getFirstInsertionPt());
      make_call(at, at.getVoidTy(), "__lp_stretch",
                {at.getInt32(end - first), at.getInt1(end != first && loop.yields)});
    }
  }

  /// Each way from here to an entry gets a block, for what only the lanes that take it must do.
  void split_exits(BasicBlock& block) {
    const Instruction& last = *block.getTerminator();
    if (isa<BranchInst>(last) && last.getNumSuccessors() == 1) return;
    for (BasicBlock* next : successors(&block)) {
      if (entries_.count(next) != 0) SplitBlockPredecessors(next, &block, "")->moveAfter(&block);
    }
  }

  Function& kernel_;
  std::vector<BasicBlock*> blocks_;
  DenseMap<const BasicBlock*, unsigned> places_;
  std::map<const BasicBlock*, source_loop> loops_;
  std::set<const BasicBlock*> entries_;
  DenseMap<const BasicBlock*, const BasicBlock*> entry_of_;
  std::vector<std::vector<BasicBlock*>> stretches_;
  DenseMap<const BasicBlock*, unsigned> numbers_;  // Of each entry's stretch.
};

}  // namespace

void cut(Function& kernel) { cutter(kernel).run(); }

}  // namespace lanepack::detail::transform
