// Starts threads as the GPU's dispatcher does, with their ids and the kernel's arguments.
#pragma once

#include "simulator/execute/memory.hpp"

namespace lanepack::simulator {

/// For the work-groups of one walker.
class dispatcher {
 public:
  /// Throws `fault` if the payload does not fit in the registers.
  dispatcher(family isa, const launch& given, const walker& range);

  unsigned threads() const { return threads_; }  // Of a work-group.
  /// How many registers a thread is given at its start.
  unsigned payload_registers() const { return 1 + preloaded_bytes() / register_bytes; }
  std::uint64_t groups() const;
  triple group_id(std::uint64_t index) const;

  void start(group_memory& group);
  /// `t` has its slot.
  void start(thread& t, const triple& group, unsigned index) const;

 private:
  void write_local_ids(std::byte* to, unsigned index) const;
  size_t preloaded_bytes() const;

  family isa_;
  const launch& given_;
  const walker& range_;
  unsigned items_, threads_;
  std::vector<std::byte> inline_data_;
  std::vector<std::byte> payload_;  // The rest of the cross-thread data, then each thread's.
  size_t shared_bytes_;
};

}  // namespace lanepack::simulator
