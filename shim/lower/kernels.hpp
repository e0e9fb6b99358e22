#pragma once

#include "device/sources.hpp"

namespace lanepack::detail {

/// The headers in kernels/.
const source_files& lower_kernels();

}  // namespace lanepack::detail
