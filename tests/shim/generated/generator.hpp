// Legal kernels at random: branches, loops, jumps, helpers and stores around subgroup calls.
#pragma once

#include "shim/generated/program.hpp"

namespace lanepack::test::generated {

struct kernel {
  std::string helpers;
  statement body;
};

enum class jumps {
  any,
  /// As docs/subgroups.md asks on PoCL 3.1: no work-item jumps alone out of code that holds
  /// a call, and no helper returns early.
  for_old_pocl,
  /// Also branches that only some subgroups take, and non-uniform calls wherever lanes go.
  divergent,
};

kernel generate(unsigned seed, unsigned width, jumps allowed);

}  // namespace lanepack::test::generated
