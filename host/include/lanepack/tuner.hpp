// Finding an algorithm's fastest variant and keeping it, as `lanepack tune` does. See
// docs/tuning.md.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lanepack/engine.hpp"

namespace lanepack {

/// What is timed: an algorithm on a built-in sample of unsigned items.
struct tuning_task {
  /// One of `algorithm_names()`.
  std::string algorithm = "select";
  /// 1, 2, 4, 8 or 16.
  size_t item_bytes = 4;
  /// The sample's size. With 0, it outgrows the device's caches.
  std::uint64_t items = 0;
};

/// The sizes at which the task is timed: the sample's, and then a short one if that is long. Throws
/// if the device has no room.
std::vector<std::uint64_t> tuning_lengths(const engine& owner, const tuning_task& task);

/// A candidate has outlasted the patience that it was given, which shows no fault in it.
class no_answer : public error {
 public:
  using error::error;
};

/// Where candidates run. An `error` that a member throws is why that candidate is out. To survive
/// those that hang or crash, write a bed that passes each call to another process.
class test_bed {
 public:
  virtual ~test_bed() = default;
  /// Seconds since tuning began.
  virtual double elapsed() = 0;
  /// Builds the candidate and checks its output, within `patience` seconds. Returns how many bytes
  /// of registers the compiler moved to memory.
  virtual std::uint64_t admit(const variant& tried, double patience) = 0;
  /// One time for the candidate or, if it names no back end, for a copy of the items.
  virtual double time(const variant& tried, std::uint64_t items, double patience) = 0;
  /// What the task reads and writes at a length that has been timed.
  virtual std::uint64_t bytes_moved(std::uint64_t items) = 0;
};

/// A bed in this process, on the engine's queue. It cannot stop a candidate, so it ignores
/// patience.
std::unique_ptr<test_bed> make_test_bed(const engine& owner, const tuning_task& task);

struct tuning_result {
  struct candidate {
    variant shape;
    /// Why it is out; empty if it is not.
    std::string failure;
    /// For each length, from a few rounds.
    std::vector<double> seconds;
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
    /// What the device takes without tuning. It has no time if it failed.
    timed usual;
    /// The best at each width, of subgroups and of vectors.
    std::vector<timed> widths;
    /// Of the driver's own copy of the items.
    double copy_seconds = 0;
    /// Read and written by one call.
    std::uint64_t bytes = 0;
    /// "short" or "long".
    std::string length;
  };

  device_description device;
  tuning_task task;
  std::vector<candidate> candidates;
  /// Longest first.
  std::vector<ranking> rankings;
  /// Why the rankings are no ground for changing what the device takes. Empty if they are.
  std::string undecided;
};

struct tuning_options {
  /// Seconds to spend. The search goes on beyond them while no candidate has passed.
  double budget = 60;
  /// Optional: sees each candidate once it has been checked and timed.
  std::function<void(const tuning_result::candidate&)> screened = {};
  /// Optional: takes the place of `make_test_bed`'s.
  test_bed* bed = nullptr;
};

/// Checks and times variants, of the back end and width that the engine forces if it does. It saves
/// nothing. Throws if no variant passes.
tuning_result tune_algorithm(const engine& owner, const tuning_task& task = {},
                             const tuning_options& options = {});

/// `LANEPACK_TUNING_FILE`, or tuning.json in the user's settings folder, in UTF-8.
std::string tuning_file_path();

/// Makes the file's folder, and throws now what `save_tuning` would, as far as that can be known.
void prepare_tuning_file();

/// Puts the choices in the tuning file, for the engines that are made afterwards. Throws, and
/// leaves the file as it is, if that is damaged or the result is undecided.
void save_tuning(const tuning_result& found);

/// The text of a tuning file that has only these choices; none if the result is undecided.
std::string tuning_text(const tuning_result& found);

struct tuning_entry_count {
  size_t in_use = 0;
  size_t for_other_drivers = 0;
};

/// What the tuning file holds for a device. Throws if the file cannot be used, and says why.
tuning_entry_count count_tuning_entries(const device_description& device);

}  // namespace lanepack
