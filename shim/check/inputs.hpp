// Seeded inputs for check.cl. Each work-group gets a different kind.
#pragma once

#include <vector>

#include "check/reference.hpp"

namespace lanepack::detail::checking {

constexpr size_t work_groups = 6;

struct inputs {
  std::vector<control> controls;
  /// Scalars as they lie in memory: every work-item's `v`, then every `other`, then spare ones
  /// for block reads to run into.
  std::vector<bits> scalars;
};

inputs make_inputs(family kernel, const item_type& type, size_t width, size_t group_items,
                   bool all_active);

}  // namespace lanepack::detail::checking
