// Intel's GPU driver with no GPU, under as_gpu.sh. No kernel executes, so no result is looked at.
#pragma once

#include <gtest/gtest.h>

#include "engine_state.hpp"
#include "lanepack/lanepack.hpp"

namespace lanepack::detail {

/// A probe would find its output untouched.
inline engine trusting_engine() {
  engine made;
  for (const target& each : candidate_targets(made.detail_state().described))
    made.detail_state().probes.assume_passed(each);
  return made;
}

}  // namespace lanepack::detail
