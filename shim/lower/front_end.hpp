// OpenCL C to bitcode, by clang, with no pass run on it.
#pragma once

#include "base/system/memory_file.hpp"
#include "lower/protocol.hpp"
#include "lower/refusal.hpp"

namespace lanepack::lower {

struct bad_option : refusal {
  using refusal::refusal;
};

/// These throw `bad_option`.
detail::finished preprocess(const request& asked);
detail::finished compile(const request& asked);

}  // namespace lanepack::lower
