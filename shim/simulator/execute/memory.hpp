// The memory that a launch may touch, and the check of each access.
#pragma once

#include "simulator/decode/family.hpp"
#include "simulator/decode/message.hpp"
#include "simulator/execute/launch.hpp"
#include "simulator/execute/thread.hpp"

namespace lanepack::simulator {

/// Consecutive addresses of one space.
struct area {
  std::uint64_t first = 0;
  size_t size = 0;
  std::byte* data = nullptr;
  /// Of `data`, in a numbering that is the same in every run. The host's addresses are not.
  std::uint64_t position = 0;

  bool has(std::uint64_t address, size_t bytes) const {
    return address - first <= size && bytes <= size - (address - first);
  }
};

/// What the threads of a work-group share.
struct group_memory {
  std::vector<std::byte> local;
  std::vector<std::byte>* payload = nullptr;  // That they load themselves, on Xe-HPG.
};

/// r0.5 names the first scratch surface on Xe-HPG, and a message has a sixteenth of that.
constexpr std::uint32_t first_scratch_surface = 0x1000;

class global_memory {
 public:
  global_memory(family isa, const launch& given);

  /// The area that the message reaches at that address, or near it. Scratch grows to hold `bytes`.
  area find(const message& m, std::uint64_t address, size_t bytes, thread& t, group_memory& group);

  /// Says what is wrong with an access that `find` has no room for.
  std::string describe(const message& m, std::uint64_t address, size_t bytes) const;

  /// Of all buffers, which no launch needs a larger cache for.
  std::uint64_t total_bytes() const { return total_bytes_; }

 private:
  area find_buffer(std::uint64_t address);
  area find_surface(unsigned index);
  size_t scratch_bytes(unsigned which) const;
  /// 0 or 1, or else 2.
  unsigned scratch_of(const message& m) const;

  family isa_;
  const launch& given_;
  std::vector<area> buffers_;   // In the order of addresses. Those that overlap are joined.
  std::vector<area> surfaces_;  // By index, once they have been used.
  std::uint64_t total_bytes_ = 0, next_position_;
};

}  // namespace lanepack::simulator
