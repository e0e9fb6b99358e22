#include "lower/stretches.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

#include <map>
#include <set>

#include "lower/calls.hpp"

namespace lanepack::lower {
namespace {

using namespace llvm;

/// Whether a loop around it may be waiting for someone else's store.
bool watches_memory(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return load->isVolatile() && load->getPointerAddressSpace() != private_space;
  return calls(instruction, "__lp_fence") ||
         (calls(instruction, "atom") && !instruction.use_empty());
}

struct source_loop {
  unsigned last = 0;  // The place of the last block that jumps back.
  bool yields = false;
};

class divider {
 public:
  explicit divider(Function& kernel) : kernel_(kernel) {
    std::vector<Instruction*> sites;
    for (Instruction& each : instructions(kernel)) {
      if (is_site(each)) sites.push_back(&each);
    }
    entries_.insert(&kernel.front());
    for (Instruction* site : reverse(sites))
      entries_.insert(site->getParent()->splitBasicBlock(site));
    for (const BasicBlock& block : kernel) {
      places_[&block] = blocks_.size();
      blocks_.push_back(&block);
    }
  }

  division run() {
    find_loops();
    while (!assign_blocks()) continue;
    division made;
    for (const BasicBlock* block : blocks_) {
      if (entries_.count(block) == 0) continue;
      made.owners[block] = made.stretches.size();
      made.stretches.push_back(
          {{block}, is_site(block->front()) ? cast<CallInst>(&block->front()) : nullptr});
    }
    for (const BasicBlock* block : blocks_) {
      if (entries_.count(block) != 0) continue;
      const unsigned owner = made.owner(entry_of_[block]);
      made.owners[block] = owner;
      made.stretches[owner].blocks.push_back(block);
    }
    add_repeats(made);
    return made;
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

  void add_repeats(division& made) {
    std::map<unsigned, unsigned> ends;  // By the loop's first stretch.
    for (const BasicBlock* block : blocks_) {
      for (const BasicBlock* next : successors(block)) {
        if (!made.is_entry(next) || made.owner(next) > made.owner(block)) continue;
        unsigned& end = ends[made.owner(next)];
        end = std::max(end, made.owner(block));
      }
    }
    for (auto [first, end] : reverse(ends)) {
      const source_loop loop = loops_[made.stretches[first].blocks.front()];
      while (end + 1 < made.stretches.size() &&
             places_[made.stretches[end + 1].blocks.front()] <= loop.last)
        ++end;
      made.stretches[end].repeats.push_back({first, loop.yields});
    }
  }

  const Function& kernel_;
  std::vector<const BasicBlock*> blocks_;
  DenseMap<const BasicBlock*, unsigned> places_;
  std::map<const BasicBlock*, source_loop> loops_;
  std::set<const BasicBlock*> entries_;
  DenseMap<const BasicBlock*, const BasicBlock*> entry_of_;
};

}  // namespace

division divide(Function& kernel) { return divider(kernel).run(); }

}  // namespace lanepack::lower
