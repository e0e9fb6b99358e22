// Looking for the fastest variant within a time budget. It knows no OpenCL, only a test bed.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lanepack/tuner.hpp"

namespace lanepack::detail {

struct search_space {
  struct length {
    std::uint64_t items;
    variant usual;    // What the device takes without tuning.
    variant current;  // What it takes with the tuning that it has.
  };
  /// Longest first.
  std::vector<length> lengths;
  /// Where to start besides, likeliest first.
  std::vector<variant> seeds;
  /// The nearest variant to this that the device can hold. Throws if there is none.
  std::function<variant(const variant&)> fit;
};

using search_observer = std::function<void(const tuning_result::candidate&)>;

/// Ends within `budget` seconds, unless no candidate has passed by then. Throws if none does.
tuning_result search(test_bed& bed, const search_space& space, double budget,
                     const search_observer& screened);

}  // namespace lanepack::detail
