// A reduction; see cl_kernels/reduce/job.h.
#pragma once

#include "algorithms/folding.hpp"

namespace lanepack::detail {

struct reduce_job {
  /// These find an item. They throw unless the items are scalars.
  static reduce_job least(const span& input);
  static reduce_job greatest(const span& input);

  folding items;
  /// If given, when an item `a` is better than `b`. It stands in for the operator.
  std::optional<expression> order = {};

  /// As `folding::add_to`.
  void add_to(recipe& made, const footprint& touched, const std::optional<span>& totals) const;
};

recipe recipe_of(const reduce_job& job, const footprint& touched = {});

}  // namespace lanepack::detail
