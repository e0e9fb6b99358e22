// The passes that make subgroups the lanes of vectors, in their order. They follow
// `place_variables`, and take the place of `cut` and the passes after it.
#pragma once

#include <set>

#include "transform/ir/memory.hpp"

namespace lanepack::detail::transform {

/// Makes loads and stores of vload, vstore and their kin, so that their addresses have shapes.
void expose_accesses(llvm::Function& kernel);

/// Gives each private array and each `__lp_posts` room for a whole subgroup, on the stack or in the
/// frame. An array whose every access is known is interleaved by lane. An alloca is then shared by
/// the lanes. With `together`, all must outlast a turn.
void place_arrays(llvm::Function& kernel, unsigned width, bool together, layout& frame);

/// Readies an arranged kernel for `shapes`: it gets one return, the keepsakes, and a `__lp_pause`
/// at the end of each loop that may be waiting.
void close_loops(llvm::Function& kernel);

/// Makes the kernel run a subgroup at once. With `is_whole` every lane exists, and code runs
/// without masks until lanes part. Adds a line to `remarks` for what it leaves to single lanes.
void widen(llvm::Function& kernel, unsigned width, bool is_whole, std::set<std::string>& remarks);

/// Makes a widened function run each subgroup of a work-group in turn, from one barrier or pause to
/// the next. What a subgroup needs after one goes to its frame, or is computed again. It returns
/// the call that begins the turns, whose last argument is to be the size of a frame.
llvm::CallInst* take_turns(llvm::Function& function, unsigned width, unsigned flags, layout& frame);

/// Runs those passes, and replaces the kernel with the function that entry.hpp describes. That has
/// two versions: one for work-groups whose rows are whole subgroups, and one for any.
void make_versions(llvm::Function& function, kernel& facts, std::set<std::string>& remarks);

}  // namespace lanepack::detail::transform
