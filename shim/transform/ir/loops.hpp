// The loops of a kernel that `arrange` has put in order. Each is a run of neighbouring blocks.
#pragma once

#include <llvm/IR/CFG.h>

#include <deque>
#include <vector>

#include "transform/ir/calls.hpp"

namespace lanepack::detail::transform {

/// Whether a loop around it may be waiting for someone else's store.
inline bool watches_memory(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return load->isVolatile() && load->getPointerAddressSpace() != private_space;
  return calls(instruction, "__lp_fence") ||
         (calls(instruction, "atom") && !instruction.use_empty());
}

/// By the places of its blocks. The last does nothing but jump to the first.
struct loop_span {
  unsigned first = 0;
  unsigned last = 0;
  const loop_span* outer = nullptr;
  unsigned depth = 1;
  bool has_one_entry = true;

  bool holds(unsigned place) const { return first <= place && place <= last; }
};

class loop_nest {
 public:
  explicit loop_nest(llvm::Function& kernel) {
    for (llvm::BasicBlock& block : kernel) {
      places_[&block] = blocks.size();
      blocks.push_back(&block);
    }
    const loop_span* open = nullptr;
    for (unsigned here = 0; here < blocks.size(); ++here) {
      for (const llvm::BasicBlock* from : predecessors(blocks[here])) {
        if (place(from) < here) continue;
        const unsigned depth = open != nullptr ? open->depth + 1 : 1;
        open = &loops.emplace_back(loop_span{here, place(from), open, depth});
      }
      innermost_.push_back(open);
      for (const llvm::BasicBlock* from : predecessors(blocks[here])) {
        for (const loop_span* loop = open; loop != nullptr && !loop->holds(place(from));
             loop = loop->outer)
          const_cast<loop_span*>(loop)->has_one_entry &= loop->first == here;
      }
      if (open != nullptr && open->last == here) open = open->outer;
    }
  }

  unsigned place(const llvm::BasicBlock* block) const { return places_.lookup(block); }
  unsigned place(const llvm::Instruction& each) const { return place(each.getParent()); }

  /// The innermost loop that holds both places, or null.
  const loop_span* around(unsigned place, unsigned other) const {
    const loop_span* loop = innermost_[place];
    while (loop != nullptr && !loop->holds(other)) loop = loop->outer;
    return loop;
  }
  const loop_span* around(unsigned place) const { return innermost_[place]; }

  /// How often the block is guessed to run, at eight trips to a loop.
  double likely_runs(unsigned place) const {
    return 1 << 3 * (around(place) != nullptr ? std::min(around(place)->depth, 8U) : 0);
  }

  const loop_span* starting_at(unsigned place) const {
    return around(place) != nullptr && around(place)->first == place ? around(place) : nullptr;
  }
  const loop_span* ending_at(unsigned place) const {
    return around(place) != nullptr && around(place)->last == place ? around(place) : nullptr;
  }

  /// For a phi, that is the block from which the value comes.
  unsigned place_of_use(const llvm::Use& use) const {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
    return place(phi != nullptr ? phi->getIncomingBlock(use)
                                : llvm::cast<llvm::Instruction>(use.getUser())->getParent());
  }

  std::vector<llvm::BasicBlock*> blocks;
  std::deque<loop_span> loops;  // By their first blocks.

 private:
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> places_;
  std::vector<const loop_span*> innermost_;
};

}  // namespace lanepack::detail::transform
