// Cutting a kernel into stretches: code that a lane runs alone, from one entry until it must wait.
//
// A subgroup goes through its stretches in the order of the source, and runs each for the lanes
// that wait for it. At a loop's end it goes back while any lane waits at the loop's start. So lanes
// meet at a call if they reach it on the same trip of every loop around it.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace lanepack::lower {

struct repeat {
  unsigned stretch;  // The loop's first.
  bool yields;       // It may be waiting for another subgroup, which gets a turn on each trip.
};

struct stretch {
  std::vector<const llvm::BasicBlock*> blocks;  // The first is the entry.
  const llvm::CallInst* site = nullptr;         // If so, it is the entry's first instruction.
  std::vector<repeat> repeats;                  // The loops that end here, innermost first.
};

/// Each block is in one stretch, so the code grows by nothing.
struct division {
  std::vector<stretch> stretches;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> owners;

  unsigned owner(const llvm::BasicBlock* block) const { return owners.lookup(block); }
  bool is_entry(const llvm::BasicBlock* block) const {
    return stretches[owner(block)].blocks.front() == block;
  }
};

/// Splits the kernel's blocks at its sites.
division divide(llvm::Function& kernel);

}  // namespace lanepack::lower
