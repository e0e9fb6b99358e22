// The time that messages take: local memory's banks, the port to the cache, the cache, and DRAM.
#pragma once

#include <vector>

#include "simulator/execute/transfer.hpp"
#include "simulator/model/gpu.hpp"
#include "simulator/model/profile.hpp"
#include "simulator/model/shared_unit.hpp"

namespace lanepack::simulator {

struct message_counts {
  std::uint64_t bytes = 0, lines = 0, bank_conflicts = 0;
};

class memory_system {
 public:
  /// The cache starts empty. A launch that touches only `most_bytes` is spared the rest of it.
  memory_system(family isa, std::uint64_t most_bytes, size_t local_bytes);

  /// Each returns the cycle at which the reply arrives. `turn` is as for `shared_unit`.
  double access(const message& m, const footprint& touched, unsigned subslice, double turn,
                double now, message_counts& counts);
  double fence(const message& m, unsigned subslice, double now) const;

  /// When all that was written has reached memory.
  double drained() const;
  std::uint64_t dram_lines() const { return dram_lines_; }
  /// Sets the times of local memory, the cache and DRAM.
  void report(modelled_time& times) const;

 private:
  static constexpr unsigned ways = 8;
  struct cache_set {
    std::array<std::uint64_t, ways> lines{};
    std::array<double, ways> arrives{};
    std::uint8_t dirty = 0, oldest = 0;
  };

  unsigned bank_turns(const message& m, const footprint& touched, message_counts& counts);
  double use_line(std::uint64_t line, const message& m, double turn, double now);
  /// Gen9's local memory and its cache share a port.
  size_t port_of(unsigned subslice, bool local) const {
    return 2 * subslice + (local && isa_ != family::gen9);
  }

  family isa_;
  const gpu_model& gpu_;
  std::vector<shared_unit> ports_;
  shared_unit dram_;
  std::vector<cache_set> cache_;
  std::vector<std::uint64_t> last_message_;  // That touched each word of local memory.
  std::uint64_t local_messages_ = 0, local_turns_ = 0, cache_turns_ = 0, dram_lines_ = 0;
};

}  // namespace lanepack::simulator
