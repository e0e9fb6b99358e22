// A stretch is code that a lane runs alone, from one entry until it must wait.
//
// A subgroup goes through its stretches in the order of the source, and runs each for the lanes
// that wait for it. At a loop's end it goes back while any lane waits at the loop's start. So lanes
// meet at a call if they reach it on the same trip of every loop around it.
#pragma once

#include <vector>

#include "transform/ir/calls.hpp"

namespace lanepack::detail::transform {

/// A call of `__lp_stretch` opens each stretch. Its arguments tell of the loop that starts there.
enum mark_argument : unsigned {
  loop_length,  // In stretches. 0 if none starts.
  loop_yields,  // It may be waiting for another subgroup, which gets a turn on each trip.
};
inline bool is_mark(const llvm::Value& value) { return calls(value, "__lp_stretch"); }

struct stretch {
  llvm::CallInst* mark = nullptr;
  llvm::CallInst* site = nullptr;         // If so, it is in the entry.
  std::vector<llvm::BasicBlock*> blocks;  // The first is the entry.
};

/// For a kernel that has been cut.
inline std::vector<stretch> stretches_of(llvm::Function& kernel) {
  std::vector<stretch> all;
  for (llvm::BasicBlock& block : kernel) {
    for (llvm::Instruction& each : block) {
      if (is_mark(each)) all.push_back({llvm::cast<llvm::CallInst>(&each)});
      if (is_site(each)) all.back().site = llvm::cast<llvm::CallInst>(&each);
    }
    all.back().blocks.push_back(&block);
  }
  return all;
}

}  // namespace lanepack::detail::transform
