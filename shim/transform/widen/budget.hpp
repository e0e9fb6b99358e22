// Which code is worth a copy for all lanes.
#pragma once

#include <set>

#include "transform/widen/shapes.hpp"

namespace lanepack::detail::transform {

/// The blocks at whose ends a subgroup is to test whether its lanes agree, and if so go on without
/// masks. What that copies has a budget, which inner loops get first.
std::set<unsigned> branches_to_test(const shapes& known);

}  // namespace lanepack::detail::transform
