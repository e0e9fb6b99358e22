// One row of the benchmark, in terms that every peer understands.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace lanepack::bench {

struct task {
  std::string algorithm;
  unsigned item_bytes = 4;
  unsigned log_size = 0;
  unsigned percent = 50;  // Kept.
  bool in_runs = false;   // Kept and dropped items come in stretches of 16 KiB.
  bool read_count = false;
  std::uint64_t fewer = 0;  // Than 2^log_size items.

  std::uint64_t size() const { return (std::uint64_t{1} << log_size) - fewer; }
  /// Of the segments, if the name ends in it.
  std::uint32_t length() const {
    const size_t digits = algorithm.find_last_not_of("0123456789") + 1;
    return digits == algorithm.size() ? 16 : std::stoul(algorithm.substr(digits));
  }
  /// The name without that.
  std::string kind() const {
    return is("segment") ? algorithm.substr(0, algorithm.rfind('_')) : algorithm;
  }
  bool is(const char* kind) const { return algorithm.find(kind) != std::string::npos; }
  bool sorts() const { return algorithm.rfind("sort", 0) == 0 || algorithm == "argsort"; }
  bool picks() const { return is("top_"); }
  /// Of the tasks that pick.
  std::uint64_t k() const { return is("rows") ? 50 : 1000; }
  std::uint64_t row() const { return is("rows") ? 131072 : size(); }
  /// Items are uniformly random; one is kept if its first word, of at most 32 bits, is below this.
  std::uint64_t threshold() const {
    return (std::uint64_t{percent} << (item_bytes < 4 ? 8 * item_bytes : 32)) / 100;
  }
};

/// Makes one call and waits for it. Empty for a task that a contender does not offer.
using runner = std::function<void()>;

/// Device pointers for CUB.
struct cuda_arrays {
  const void* input;
  const void* flags;
  std::uint64_t flag_bytes;
  void* output;
  void* second;
  std::int64_t* count;
};
constexpr unsigned histogram_bins = 256;

runner cub_runner(const task& wanted, const cuda_arrays& arrays);

}  // namespace lanepack::bench
