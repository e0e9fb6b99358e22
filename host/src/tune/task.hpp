// The calls that the tuner times.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "algorithms/record.hpp"

namespace lanepack::detail {

/// An algorithm's sample, over unsigned items of one size.
struct task {
  std::string algorithm = "select";  // A record's name.
  size_t item_bytes = 4;             // 1, 2, 4, 8 or 16

  workload work(std::uint64_t items) const;
  program_text text(const description& device, const plan& shape) const;
  /// The plan that runs it, after any fallback.
  plan settled(engine_state& engine, std::uint64_t items) const;
  /// How many arrays of its items it takes.
  unsigned arrays() const { return find_algorithm(algorithm).paired ? 4 : 2; }
};

/// A task's seeded input on a device, with room for its output.
class sample {
 public:
  sample(const engine& owner, task timed, std::uint64_t items);

  /// Runs the task on the first `items`, and waits.
  void run(const engine& on, std::uint64_t items) const;
  /// The same for the driver's own copy.
  void copy(std::uint64_t items) const;
  /// What `run` reads and writes.
  std::uint64_t bytes_moved(std::uint64_t items) {
    return task_.arrays() / 2 * items * task_.item_bytes + expected(items).size();
  }
  /// Runs the task, and throws unless it gives what plain C++ does.
  void check(const engine& on, std::uint64_t items);

  /// Tests damage this, to see `check` fail.
  span input() const { return span_of<cl_uchar>(input_); }

 private:
  using bytes = std::vector<unsigned char>;
  const bytes& expected(std::uint64_t items);

  engine owner_;
  task task_;
  const detail::algorithm& record_;
  bytes items_;
  bytes other_items_;
  buffer input_;
  buffer output_;
  buffer other_input_;
  buffer other_output_;
  buffer count_;
  std::map<std::uint64_t, bytes> expected_;
  bytes found_;
};

}  // namespace lanepack::detail
