// Asking lanepack-transform.
#pragma once

#include "transform/abi/protocol.hpp"

namespace lanepack::detail::transform {

/// If the transform itself fails, so does the reply, and its log says how.
reply ask(const request& wanted);

/// Why the transform cannot run, with what to install. Empty if it can.
const std::string& obstacle();

/// The options with which the driver is to build a reply's source.
std::string driver_options(const reply& made);

}  // namespace lanepack::detail::transform
