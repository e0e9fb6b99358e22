// The passes that make subgroups the lanes of vectors, in their order. They follow
// `place_variables`, and take the place of `cut` and the passes after it.
#pragma once

#include <set>

#include "transform/ir/memory.hpp"

namespace lanepack::detail::transform {

/// Writes out the library's functions that move items or mix a vector's components: vload, vstore,
/// shuffle, any and their kin. Their addresses then have shapes.
void expose_library(llvm::Function& kernel);

/// Makes loads and stores of each memcpy and memset whose length is a constant.
void expand_copies(llvm::Function& kernel);

/// Where `a && b` is made a value only to branch on it, as in a loop's test, branches on each side.
void take_shortcuts(llvm::Function& kernel);

/// Where a vector is filled with a number that comes from another's component, as in `v * v.w`,
/// computes that on whole vectors. They may then stay unsplit.
void repeat_components(llvm::Function& kernel);

/// With constant indices, a private array becomes values, a shuffle one instruction, and loads of
/// neighbouring items one load.
enum class unrolling { for_arrays_and_shuffles, for_accesses };
/// Copies out the trips of short loops whose count is a constant, within a budget.
void unroll(llvm::Function& kernel, unrolling aim);

/// Gives each private array and each `__lp_posts` room for a whole subgroup, on the stack or in the
/// frame. An array whose every access is known is interleaved by lane. An alloca is then shared by
/// the lanes. With `together`, all must outlast a turn.
void place_arrays(llvm::Function& kernel, unsigned width, bool together, layout& frame);

/// Readies an arranged kernel for `shapes`: it gets one return, the keepsakes, and a `__lp_pause`
/// at the end of each loop that may be waiting.
void close_loops(llvm::Function& kernel);

/// Makes selects of each branch at which lanes part only to compute a little. Their condition then
/// never leaves the vectors. The kernel is ready for `shapes`.
void make_selects(llvm::Function& kernel, unsigned width);

/// Makes one access of those that a lane makes to neighbouring items, where each would be a gather
/// or a scatter. The kernel is ready for `shapes`.
void merge_neighbours(llvm::Function& kernel, unsigned width);

/// Whether it should be faster widened than run for one work-item after another. It is not where
/// each work-item moves long vectors or a range of its own. The kernel is ready for `shapes`.
bool is_worth_widening(llvm::Function& kernel, unsigned width);

/// Makes the kernel run a subgroup at once. With `is_whole` every lane exists, and code runs
/// without masks until lanes part. Adds a line to `remarks` for what it leaves to single lanes.
void widen(llvm::Function& kernel, unsigned width, bool is_whole, std::set<std::string>& remarks);

/// Makes a widened function run each subgroup of a work-group in turn, from one barrier or pause to
/// the next. What a subgroup needs after one goes to its frame, or is computed again. It returns
/// the call that begins the turns, whose last argument is to be the size of a frame.
llvm::CallInst* take_turns(llvm::Function& function, unsigned width, unsigned flags, layout& frame);

/// Runs those passes, and replaces the kernel with the function that entry.hpp describes. That has
/// a version for work-groups whose rows are whole subgroups, and one for any. If the work-items
/// have nothing to do with each other, a third runs them singly where that is faster. A kernel that
/// cannot tell its width gets narrower versions too.
void make_versions(llvm::Function& function, kernel& facts, std::set<std::string>& remarks);

}  // namespace lanepack::detail::transform
