// A reduction; see cl_kernels/reduce/job.h.
#pragma once

#include "algorithms/folding.hpp"

namespace lanepack::detail {

struct reduce_job {
  folding items;
  /// If given, when an item `a` is better than `b`. It stands in for the operator.
  std::optional<expression> order = {};
};

recipe recipe_of(const reduce_job& job, const footprint& touched = {});

}  // namespace lanepack::detail
