// What NVIDIA's GPUs add to the core.
#pragma once

#include "layer/core/offer.hpp"
#include "layer/core/programs.hpp"

namespace lanepack::detail::layer::nvidia {

std::optional<offer> make_offer(const description& device);

/// Sets `record.rebuilt`, if the program is an executable that needs it. See reconverge.hpp.
void rebuild_if_needed(build_record& record, const std::string& options);

}  // namespace lanepack::detail::layer::nvidia
