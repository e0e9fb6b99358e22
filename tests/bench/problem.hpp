// A task's data, and the contenders that run on it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lanepack/lanepack.hpp"
#include "task.hpp"

namespace lanepack::bench {

/// Seeded bytes. An array longer than its pattern repeats it.
using pattern = std::vector<std::uint8_t>;

struct problem {
  /// Keeps the buffers of the task before where they serve.
  void prepare(const task& next);

  engine owner;
  task wanted;
  pattern input_pattern;
  pattern flag_pattern;  // Flags or a bitmask; or all the offsets, counts or indices, as uints.
  buffer input;
  buffer flags;
  buffer output;
  buffer second;  // A second output; its upper half is a second input.
  buffer count;
  std::string contents;  // Changes when the patterns or the sizes do.
};

/// What the algorithm must read and write.
std::uint64_t bytes_moved(const problem& p);
/// How much of `output` every contender must fill alike, if it has counted `count`.
std::uint64_t bytes_to_compare(const problem& p, std::uint64_t count);

struct contender {
  runner run;
  /// What the last run counted, where it can tell.
  std::function<std::uint64_t()> count;
  /// Fills its output with the input. Work in place starts from that.
  runner refill;
  /// The first bytes of its output.
  std::function<pattern(std::uint64_t)> output;
  /// It works in place even where the task does not.
  bool overwrites = false;
};

/// One whose output is the problem's own.
contender writing_output(const problem& p, runner run, std::function<std::uint64_t()> count = {});
contender lanepack_on(const engine& owner, const problem& p);
/// A device-to-device copy of the input, or on a CPU `memcpy` on one thread a compute unit.
contender plain_copy(const problem& p);
contender boost_compute(const problem& p);
contender highway(const problem& p);
contender standard(const problem& p);
/// One that sorts a copy of the input in the host's memory.
contender sorting_on_host(const problem& p,
                          const std::function<void(std::uint32_t*, size_t)>& sort_keys);
contender cub(const problem& p);

bool is_cpu(const problem& p);

}  // namespace lanepack::bench
