// The Markdown that `lanepack report` writes.
#pragma once

#include "lanepack/device.hpp"
#include "report/step.hpp"

namespace lanepack::cli {

/// `tuned` is from `tune --json`. Paths are left out of what the steps printed.
std::string report_page(const device_description& device, const step_result& checked,
                        const step_result& timed, const step_result& tuned);

}  // namespace lanepack::cli
