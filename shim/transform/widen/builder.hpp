// Building the code that a whole subgroup runs, from a kernel that one lane runs.
//
// Each value of that kernel has variables for its base and its vectors, so every copy of a block
// may write it and every other may read it. `finish` turns them into values again.
#pragma once

#include <llvm/ADT/MapVector.h>

#include <set>

#include "transform/ir/library.hpp"
#include "transform/widen/unsplit.hpp"

namespace lanepack::detail::transform {

/// A vector across the lanes for each component of a value. A pointer's is of 64-bit integers.
using parts = llvm::SmallVector<llvm::Value*, 4>;

class wide_builder : public llvm::IRBuilder<> {
 public:
  /// New variables go to the start of `entry`.
  wide_builder(const shapes& all, llvm::BasicBlock* entry, std::set<std::string>& log);

  const shapes& known;
  const llvm::DenseSet<const llvm::Value*> unsplit;
  const unsigned width;
  const llvm::DataLayout& sizes;
  std::set<std::string>& remarks;
  /// A kernel that waits for other work-groups reads a tile, waits, and writes it. The CPU's own
  /// prefetching stops between the tiles.
  const bool reads_in_bursts;
  /// A 64-bit integer with a bit for each lane that runs the code. Where the code may fault, it is
  /// never zero.
  llvm::Value* mask;

  // The values of the old kernel.

  /// Of a uniform value, that is all of it. A varying one has none, and gives null.
  llvm::Value* base(llvm::Value* value);
  parts wide(llvm::Value* value);
  llvm::Value* vector(llvm::Value* scalar) { return wide(scalar).front(); }
  /// The vectors of `value` as `user` takes them, which is unsplit if that is.
  parts operand(llvm::Instruction& user, llvm::Value* value);
  /// A mask, which may have idle lanes too.
  llvm::Value* lanes_with(llvm::Value* truth);
  /// Sets the base and then, for a value with a term, its vectors.
  void set(llvm::Instruction& value, llvm::Value* base, const parts& vectors = {});
  /// A copy of the instruction that works on its operands' bases.
  llvm::Value* on_bases(llvm::Instruction& original);

  /// Gives `lanes` the value `given` of a phi or a keepsake. With null, others need not keep
  /// theirs.
  void bring(llvm::Instruction& target, llvm::Value* given, llvm::Value* lanes);
  /// At the start of a phi's block, makes what was brought its value.
  void receive(llvm::PHINode& phi);
  /// Says that no trip of the loop reads what an earlier one left in variables.
  void start_trip(const loop_span& loop);
  void finish();

  // Masks.

  llvm::ConstantInt* all_lanes() { return getInt64(~std::uint64_t{0} >> (64 - width)); }
  bool has_all_lanes() { return mask == all_lanes(); }
  llvm::Value* ballot(llvm::Value* truths);
  llvm::Value* spread(llvm::Value* lanes);
  llvm::Value* first_lane();
  /// `value` in the active lanes, and the scalar `otherwise` in the rest.
  llvm::Value* where_active(llvm::Value* value, llvm::Value* otherwise);

  // Vectors.

  llvm::FixedVectorType* vector_type(llvm::Type* element);
  llvm::Value* splat(llvm::Value* scalar);
  llvm::Constant* steps(llvm::Type* element, std::int64_t stride);
  llvm::Value* shuffled(llvm::Value* a, llvm::Value* b, llvm::function_ref<int(int)> source);
  /// The same bits as another type's components.
  parts recast(const parts& given, llvm::Type* to);
  /// The same for what is unsplit.
  parts recut(const parts& chunks, llvm::Type* element);
  /// The components of lane after lane as they lie in memory, cut into vectors; and back.
  parts interleave(const parts& components);
  parts deinterleave(const parts& chunks);

  /// The driver's library and the run-time support take at most 16 lanes, which is a *piece*.
  unsigned piece_lanes() const { return std::min(width, 16U); }
  llvm::Type* piece_type(llvm::Type* element);
  /// Of a vector or a mask.
  llvm::Value* piece(llvm::Value* whole, unsigned first, unsigned lanes);
  llvm::Value* piece(llvm::Value* whole, unsigned first) {
    return piece(whole, first, piece_lanes());
  }
  /// Joins what `make` gives for the first lane of each piece.
  llvm::Value* by_pieces(llvm::function_ref<llvm::Value*(unsigned)> make);
  /// Calls an overloaded function of runtime/wide/.
  llvm::CallInst* support(llvm::Type* result, llvm::StringRef name,
                          llvm::ArrayRef<llvm::Value*> arguments);

  // Control.

  llvm::BasicBlock* new_block();
  llvm::AllocaInst* new_variable(llvm::Type* type);
  /// Room that lasts for one instruction of the old kernel.
  llvm::Value* scratch(std::uint64_t bytes);
  parts either(llvm::Value* likely, llvm::function_ref<parts()> then,
               llvm::function_ref<parts()> otherwise);

 private:
  /// The base if there is one, and then the vectors.
  using storage = llvm::SmallVector<llvm::AllocaInst*, 2>;
  storage& storage_of(llvm::Instruction& value, bool brought);
  llvm::Value* read(llvm::AllocaInst* variable);
  parts vectors_of(llvm::Instruction& value);
  llvm::Value* from_shape(llvm::Value* value);

  llvm::BasicBlock* entry_;
  llvm::MapVector<std::pair<llvm::Instruction*, unsigned>, storage> storage_;
  llvm::DenseMap<const llvm::AllocaInst*, llvm::Constant*> constants_;
  std::vector<llvm::AllocaInst*> variables_;
  llvm::DenseMap<const loop_span*, std::vector<llvm::BasicBlock*>> trips_;
  llvm::AllocaInst* scratch_ = nullptr;
};

// What each kind of instruction becomes. They give the vectors of its result, or its base if it is
// uniform.

void widen_instruction(wide_builder& at, llvm::Instruction& original);
parts widen_access(wide_builder& at, llvm::Instruction& access);
parts widen_site(wide_builder& at, llvm::CallInst& site);
parts widen_call(wide_builder& at, llvm::CallInst& call);
parts widen_atomic(wide_builder& at, llvm::CallInst& call);

/// Whether each component of its result comes from the same component of each argument, in a
/// function that takes vectors across the lanes as well.
bool is_elementwise(const llvm::CallInst& call);

/// Runs the instruction as a scalar for one active lane after another, and makes a remark of `why`
/// unless that is empty. `make` stands in for a copy of it, given the lane's operands.
parts each_lane(wide_builder& at, llvm::Instruction& original, const std::string& why,
                llvm::function_ref<llvm::Value*(llvm::ArrayRef<llvm::Value*>)> make = {});

/// An operator of runtime/constants.h, on scalars or vectors.
struct combiner {
  unsigned op;
  bool is_unsigned;

  llvm::Value* operator()(wide_builder& at, llvm::Value* a, llvm::Value* b) const;
  /// Over the active lanes.
  llvm::Value* reduce(wide_builder& at, llvm::Value* values) const;
  llvm::Value* scan(wide_builder& at, llvm::Value* values, bool is_exclusive) const;
  /// What changes no value that it is combined with.
  llvm::Constant* neutral(llvm::Type* type) const;
};

}  // namespace lanepack::detail::transform
