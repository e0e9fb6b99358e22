// Which programs to build and which work-groups to run them with.
#pragma once

#include <vector>

#include "check/reference.hpp"
#include "device/targets.hpp"
#include "device/trial.hpp"

namespace lanepack::detail::checking {

/// lp_x, lp_x_if, or lp_non_uniform_x.
enum class form { plain, conditional, non_uniform };

/// One build of check.cl.
struct job {
  target built_for;
  item_type type;
  form called_as;
  std::vector<shape> shapes;
  /// Whether the one shape is promised by LP_WORK_GROUP_SIZE.
  bool promised = false;
};

enum class depth {
  quick,  // One program a target. Forms, types and shapes vary from one target to the next.
  usual,  // Every form on uint, and one other type, a target.
  full,   // Every form of every scalar type a target, and every vector type on one of them.
};

/// `group`, or if it is over the limit, as many whole subgroups as are not.
shape fitted(const shape& group, size_t limit, size_t width);

/// A shape that is too large for the device, or that a quirk forbids, gives way to another.
std::vector<job> plan(const description& device, const std::vector<target>& targets, depth wanted);

}  // namespace lanepack::detail::checking
