// A masked copy of the blocks between a branch at which lanes part and their reunion.
//
// It goes through the blocks in order. Each has a mask of the lanes that wait for it, and is
// skipped if there are none.
#pragma once

#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {

/// For each block that follows this one, the active lanes that go there.
using ways = llvm::SmallMapVector<llvm::BasicBlock*, llvm::Value*, 2>;
ways ways_from(wide_builder& at, llvm::BasicBlock& block);

/// Writes all of a block but its terminator.
void write_body(wide_builder& at, llvm::BasicBlock& block);

/// Copies a terminator that all active lanes take alike. `go_to` ends the code for each way.
void write_uniform_branch(wide_builder& at, llvm::BasicBlock& block,
                          llvm::function_ref<void(llvm::BasicBlock&)> go_to);

class masked_copy {
 public:
  /// When all lanes have come to the old block at `end`, they go on at `after`.
  masked_copy(wide_builder& at, unsigned end, llvm::BasicBlock* after)
      : at_(at), nest_(at.known.nest), end_(end), after_(after) {}

  /// Ends the builder's block with a way in, for lanes that leave `from`, if any, by those ways.
  void enter(llvm::BasicBlock* from, const ways& taken);
  /// Once every way in is known.
  void write();

 private:
  struct member {
    llvm::AllocaInst* waiting = nullptr;
    llvm::BasicBlock* guard = nullptr;
    llvm::BasicBlock* body = nullptr;
    unsigned skip = 0;  // The first block after it that lanes can reach without passing it.
  };

  void add_members(unsigned first);
  void find_skips();
  bool is_cheaper_to_run_than_to_skip(unsigned place) const;
  void write_member(unsigned place);
  void send(llvm::BasicBlock* from, llvm::BasicBlock& to, llvm::Value* lanes, bool may_blend);
  unsigned next(unsigned place) const;
  llvm::BasicBlock* guard_of(unsigned place) const;

  wide_builder& at_;
  const loop_nest& nest_;
  unsigned end_;
  llvm::BasicBlock* after_;
  std::map<unsigned, member> members_;
  std::vector<llvm::BasicBlock*> entries_;
};

}  // namespace lanepack::detail::transform
