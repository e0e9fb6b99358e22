// Looking for the fastest variant within a time budget. It knows no OpenCL, only a test bed.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lanepack/error.hpp"
#include "lanepack/variant.hpp"

namespace lanepack::detail {

/// A candidate has outlasted the patience that it was given, which shows no fault in it.
class no_answer : public error {
 public:
  using error::error;
};

/// Where candidates run. What a member throws is why that candidate is out.
class test_bed {
 public:
  virtual ~test_bed() = default;
  /// Seconds since tuning began.
  virtual double elapsed() = 0;
  /// Builds the candidate and checks its output, within `patience` seconds.
  virtual void admit(const variant& tried, double patience) = 0;
  /// One time for the candidate or, if it names no back end, for a copy of the items.
  virtual double time(const variant& tried, std::uint64_t items, double patience) = 0;
};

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

struct search_result {
  struct candidate {
    variant shape;
    std::string failure;
    std::vector<double> seconds;  // For each length, from a few rounds.
  };
  struct timed {
    variant shape;
    double seconds = 0;
  };
  /// From the final rounds at one length.
  struct ranking {
    std::uint64_t items = 0;
    size_t rounds = 0;
    timed chosen;
    timed usual;  // With no time, if it failed.
    /// The best at each width, of subgroups and of vectors.
    std::vector<timed> widths;
    double copy_seconds = 0;
  };
  std::vector<candidate> candidates;
  std::vector<ranking> rankings;
  /// Why the rankings are no ground for changing what the device takes. Empty if they are.
  std::string undecided;
};

using search_observer = std::function<void(const search_result::candidate&)>;

/// Ends within `budget` seconds, unless no candidate has passed by then. Throws if none does.
search_result search(test_bed& bed, const search_space& space, double budget,
                     const search_observer& screened);

}  // namespace lanepack::detail
