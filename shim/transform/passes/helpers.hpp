// What `flatten` knows of a program's functions, and its choice of those that stay apart.
//
// A helper that is not inlined runs for one lane at a time. So only one that could not tell the
// difference stays apart, and only if its caller would otherwise be huge.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <array>
#include <vector>

namespace lanepack::detail::transform {

/// 0 if its length is no constant.
std::uint64_t array_bytes(const llvm::AllocaInst& array);

/// Null unless this calls a function that has a body.
llvm::Function* helper_called_by(const llvm::Instruction& instruction);

/// `kernels` and all that they reach, each after those that it calls. Throws `refusal` for
/// recursion, and for a call that cannot be inlined.
std::vector<llvm::Function*> callees_first(llvm::ArrayRef<llvm::Function*> kernels);

class helper_plan {
 public:
  /// Its callees must have been added.
  void add(const llvm::Function& function);

  /// How many instructions it has, with all but those helpers inlined that stay apart from it.
  std::uint64_t size_of(const llvm::Function& root) const;
  bool stays_apart(const llvm::Function& helper, const llvm::Function& root) const;

 private:
  /// A root takes the first that keeps it small: a helper of more instructions stays apart. It
  /// doubles with each helper below that does so, since PoCL 3.1's time doubles with their depth.
  static constexpr std::array<std::uint64_t, 4> thresholds{UINT64_MAX, 2000, 200, 20};

  struct facts {
    bool may_stay_apart = true;
    std::array<std::uint64_t, thresholds.size()> sizes{};  // At each threshold,
    std::array<unsigned, thresholds.size()>
        depths{};  // and how deep the helpers apart from it nest.

    bool is_apart(size_t level) const {
      return may_stay_apart && sizes[level] >> std::min(depths[level], 63U) > thresholds[level];
    }
    size_t level() const;
  };

  llvm::DenseMap<const llvm::Function*, facts> known_;
};

}  // namespace lanepack::detail::transform
