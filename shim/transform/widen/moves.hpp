// The ways in which the lanes' values move for one load or store. An idle lane's address never
// faults, and nothing is written but what the active lanes store.
#pragma once

#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {

/// A value moves as one or more *units*, which are integers of one size. Each way gives the units
/// that it loads, or stores `units_`.
class unit_mover {
 protected:
  unit_mover(wide_builder& at, llvm::Instruction& original);

  bool stores() const { return llvm::isa<llvm::StoreInst>(original_); }
  /// Whether the memory may be so large that 32 bits do not reach across it.
  bool is_vast() const;
  /// Whether whole vectors and shuffles do better than single lanes.
  bool is_close(std::int64_t stride) const;

  /// For a close stride, in bytes. `start` is lane 0's address.
  parts strided(llvm::Value* start, std::int64_t stride);
  /// The active lanes' values, side by side.
  parts packed(llvm::Value* start);
  /// Each lane's units in one plain load. Unlike a loop, it leaves them in registers. An idle lane
  /// repeats the first active one's.
  parts row_by_row();
  llvm::Value* gathered(llvm::Value* base, llvm::Value* indices, std::int64_t scale);

  /// Takes a way that knows nothing of unsplit values.
  parts with_split_units(llvm::function_ref<parts()> way);

  wide_builder& at_;
  llvm::Instruction& original_;
  llvm::Value* pointer_;
  llvm::Type* type_;
  llvm::Type* unit_;
  unsigned unit_bytes_;
  unsigned count_;
  parts units_;
  /// Then `units_`, and what a way loads, are as memory has them.
  bool is_unsplit_;

 private:
  parts backwards(llvm::Value* start);
  /// Of the lanes that store to one place, the last is seen.
  parts shared(llvm::Value* place);
  /// Each lane has the first `used` of every `period` units.
  parts in_chunks(llvm::Value* start, unsigned period, unsigned used);
  /// Stores `units`, or loads if that is null.
  llvm::Value* contiguous(llvm::Value* start, llvm::Value* lanes, llvm::Value* units);
  void prefetch(llvm::Value* start, std::uint64_t ahead, std::uint64_t bytes);
};

}  // namespace lanepack::detail::transform
