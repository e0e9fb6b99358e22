// lanepack bench: copy_if on a built-in sample, checked, and timed beside a device copy.
#pragma once

#include <cstdint>

#include "common/target_options.hpp"

namespace lanepack::cli {

/// Where `items` is 0, the size follows from the device.
void bench(const target_options& target, std::uint64_t items);

}  // namespace lanepack::cli
