// Where the lanes that part at a branch come together again.
//
// A subgroup goes through the blocks in their order, and runs each for the lanes that wait at it.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include <map>

#include "transform/ir/loops.hpp"

namespace lanepack::detail::transform {

class divergence {
 public:
  explicit divergence(const loop_nest& nest) : nest_(nest), joins_(nest.blocks.size()) {}

  /// Says that lanes may part at the end of this block.
  void part_at(unsigned place);

  /// Lanes may come to it by different ways, or from different trips of a loop.
  bool is_join(unsigned place) const { return joins_[place]; }
  /// Lanes may leave it on different trips.
  bool scatters(const loop_span& loop) const { return scattering_.contains(&loop); }

  /// For each block at which lanes part, the first that all of them must reach together.
  std::map<unsigned, unsigned> reunions;

 private:
  const loop_nest& nest_;
  std::vector<bool> joins_;
  llvm::DenseSet<const loop_span*> scattering_;
};

}  // namespace lanepack::detail::transform
