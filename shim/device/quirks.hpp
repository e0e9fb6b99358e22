// Where drivers depart from OpenCL in ways that a probe cannot safely find.
#pragma once

#include "device/description.hpp"

namespace lanepack::detail {

/// These concern the driver's own subgroups, and never the emulated ones.
struct quirks {
  /// Right only if every subgroup is whole, and the whole work-group makes each call.
  bool needs_whole_uniform_subgroups = false;
  /// A subgroup never spans rows, so any of them may be short.
  bool subgroups_end_with_rows = false;
};

quirks quirks_of(const description& device);

}  // namespace lanepack::detail
