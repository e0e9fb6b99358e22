// The passes, in their order. Each takes LLVM IR and leaves valid LLVM IR, and may throw `refusal`.
//
// Until `cut`, a kernel's blocks lie in the order of the source, which says which lanes meet.
// LLVM's inliner and most of its passes merge, copy or move blocks, so few of them can run here.
#pragma once

#include <llvm/IR/Module.h>

#include <map>
#include <string>
#include <vector>

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// Inlines helpers, but for those that helpers.hpp keeps apart, and holds the program to
/// abi/limits.hpp. Returns the kernels.
std::vector<llvm::Function*> flatten(llvm::Module& module);

/// Turns variables into values, folds constants, and drops what is then unused.
void simplify(llvm::Function& function);

/// Makes a constant of how much is checked, in every function. With no checks, the built-in
/// functions call the primitives that `widen` knows.
void fix_checks(llvm::Module& module, unsigned checks);

/// Makes a constant of the width, and simplifies.
void specialise(llvm::Function& kernel, unsigned width);

/// Makes one value of those that are computed alike.
void share_values(llvm::Function& function);

/// Drops what is repeated or unused, and merges blocks. It keeps no order.
void tidy(llvm::Function& function);

/// Keeps lanes in lockstep, with a site between any two accesses to local or volatile memory that
/// may touch one array, unless both only read. It adds none from an atomic exchange to the next.
void order(llvm::Function& kernel);

/// Gives each site its place in the source, for the checker's findings.
void instrument(llvm::Function& kernel);

/// The buffer with a program's global variables, which its kernels share.
struct variable_buffer {
  std::string contents;
  std::map<const llvm::GlobalVariable*, std::uint64_t> offsets;
};

/// Makes each local array an offset from `__lp_locals()`, and each global variable one from
/// `__lp_variables()`. Returns the bytes of the local arrays.
std::uint64_t place_variables(llvm::Function& kernel, variable_buffer& shared);

/// Orders the blocks as lanes go through them: as in the source, but each after all that lead to it
/// within a trip. Each loop's blocks then lie together, and a last one makes its only jump back.
void arrange(llvm::Function& kernel);

/// Cuts the kernel into stretches, and copies no code. The blocks of each then lie together, after
/// its mark, and only an unconditional branch leads to a mark.
void cut(llvm::Function& kernel);

/// Moves to the frame, with the lanes side by side, each private array, each `__lp_posts`, and each
/// value that one stretch makes and another uses. Returns the bytes of a frame.
std::uint64_t make_frames(llvm::Function& kernel, unsigned width);

/// Makes each stretch a function that runs it for the lanes that wait, and notes where each of them
/// waits next. The kernel is left one block, with each stretch's mark, barrier if any, and call.
void loop_over_lanes(llvm::Function& kernel, unsigned width);

/// Replaces the kernel with the function that entry.hpp describes, which takes subgroup after
/// subgroup through the stretches. It reads the sizes in `facts`, and sets `together` and `waits`.
void schedule(llvm::Function& function, kernel& facts);

}  // namespace lanepack::detail::transform
