// OpenCL C to bitcode, by clang, with no pass run on it.
#pragma once

#include "lower/process.hpp"
#include "lower/protocol.hpp"
#include "lower/refusal.hpp"

namespace lanepack::lower {

struct bad_option : refusal {
  using refusal::refusal;
};

/// These throw `bad_option`.
finished preprocess(const request& asked);
finished compile(const request& asked);

}  // namespace lanepack::lower
