// Asking lanepack-transform, which lies beside the layer if it was built.
#pragma once

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::layer::cpu {

/// If the transform itself fails, so does the reply, and its log says how.
transform::reply ask(const transform::request& wanted);

/// Why the transform cannot run, with what to install. Empty if it can.
const std::string& obstacle();

}  // namespace lanepack::detail::layer::cpu
