// Where a kernel keeps each value while its lane waits.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "lower/globals.hpp"
#include "lower/stretches.hpp"

namespace lanepack::lower {

/// A value that one stretch makes and another uses has a slot in the frame, with the lanes side by
/// side. So has every private array, and every call of `__lp_posts`.
class frame_plan {
 public:
  frame_plan(const llvm::Function& kernel, const division& parts, unsigned width);

  bool has_slot(const llvm::Value& value) const { return offsets_.count(&value) != 0; }
  /// This lane's copy of the value, to read or write.
  std::string slot(const llvm::Value& value) const;
  /// For a value that `is_fixed`.
  std::string fixed(const llvm::Instruction& value) const;
  std::uint64_t bytes() const;

  /// It is the same expression in every stretch, and so needs no statement.
  static bool is_fixed(const llvm::Instruction& value);

 private:
  std::uint64_t lane_bytes(const llvm::Value& value) const;
  std::string start_of(const llvm::Value& value) const;

  const llvm::DataLayout& sizes_;
  layout room_;
  llvm::DenseMap<const llvm::Value*, std::uint64_t> offsets_;
};

}  // namespace lanepack::lower
