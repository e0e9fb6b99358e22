// How each value of a kernel differs between the lanes that compute it together.
#pragma once

#include <llvm/IR/Dominators.h>

#include <optional>

#include "transform/widen/divergence.hpp"

namespace lanepack::detail::transform {

/// In each lane the value is `base + stride * lane + scale * term`, where the base is one scalar
/// for them all. It is *uniform* with only a base, *strided* with no term, and *varying* if it is
/// its own term. A term of another's keeps an address apart from its index or its rank.
struct shape {
  std::int64_t stride = 0;
  std::int64_t scale = 0;
  llvm::Value* term = nullptr;
  unsigned zeros = 0;    // The base of a strided value ends in so many zero bits.
  bool is_exact = true;  // As a signed number, it does not wrap between two active lanes.
  /// The step from lane to lane that is worth testing for, as in `id % size`.
  std::optional<std::int64_t> likely = 0;

  bool is_uniform() const { return stride == 0 && term == nullptr; }
};

/// A value reaches code outside its loop only through one of these, which lanes keep as they leave.
inline bool is_keepsake(const llvm::Value& value) { return llvm::isa<llvm::FreezeInst>(value); }

class shapes {
 public:
  /// The kernel is arranged, and has its keepsakes, and only its last block returns.
  shapes(llvm::Function& kernel, unsigned lanes);

  shape of(const llvm::Value* value) const { return all_.lookup(value); }
  bool is_uniform(const llvm::Value* value) const { return of(value).is_uniform(); }
  bool is_varying(const llvm::Value* value) const { return of(value).term == value; }
  /// Strided, and rising through all the lanes whether it is read as signed or as unsigned.
  bool never_wraps(const llvm::Value* value) const;
  /// Whether lanes take it out of its loop on different trips.
  bool is_scattered(const llvm::Instruction& keepsake) const;

  const unsigned width;
  const loop_nest nest;
  const llvm::DominatorTree dominators;
  divergence flow{nest};

 private:
  shape of_phi(llvm::PHINode& phi) const;
  std::optional<shape> of_call(const llvm::CallInst& call) const;
  std::optional<shape> of_address(const llvm::GetElementPtrInst& address) const;
  std::optional<shape> of_arithmetic(const llvm::Instruction& operation) const;
  std::optional<shape> of_instruction(llvm::Instruction& each) const;
  std::optional<std::int64_t> likely_step(const llvm::Instruction& each) const;
  shape with_zeros(const llvm::Value* value) const;
  bool fits(const shape& own, unsigned bits) const;
  bool weaken_phis(const loop_span& loop);

  const llvm::DataLayout& sizes_;
  llvm::DenseMap<const llvm::Value*, shape> all_;
  /// What the way round its loop has shown that a phi can be at best.
  llvm::DenseMap<const llvm::Value*, shape> limits_;
};

}  // namespace lanepack::detail::transform
