// One hardware thread, which runs one subgroup: its registers, and which of its lanes are where.
#pragma once

#include <vector>

#include "simulator/decode/bytes.hpp"
#include "simulator/decode/instruction.hpp"

namespace lanepack::simulator {

/// What registers, scratch and local memory hold before anything is written to them.
constexpr std::byte unwritten{0xA5};

struct waiting_lanes {
  unsigned at;
  std::uint32_t lanes;

  bool operator==(const waiting_lanes& other) const {
    return at == other.at && lanes == other.lanes;
  }
};

struct thread {
  unsigned next = 0;          // The index of its next instruction.
  unsigned slot = 0;          // Its place on the GPU.
  std::uint32_t callers = 0;  // The lanes that are in the innermost call.
  std::vector<waiting_lanes> waiting;
  alignas(64) std::array<std::byte, offset_of::end> registers;
  std::array<std::vector<std::byte>, 2> scratch;  // As far as it has been touched.

  std::byte* at(unsigned offset) { return &registers[offset]; }
  const std::byte* at(unsigned offset) const { return &registers[offset]; }

  std::uint32_t active() const { return load<std::uint32_t>(at(offset_of::active)); }
  void set_active(std::uint32_t lanes) { store(at(offset_of::active), 0, lanes); }

  // In the masks below, bit 0 is the instruction's first lane.

  std::uint32_t chosen_by(const instruction& i) const {
    if (!i.when.present) return ~0u;
    std::uint32_t bits = load<std::uint64_t>(at(offset_of::flags)) >> i.when.first_bit;
    if (i.when.group > 1) bits = by_group(bits, i.when);
    return (i.when.inverse ? ~bits : bits) >> i.first_lane;
  }

  /// Before the predicate.
  std::uint32_t running(const instruction& i) const {
    return (i.no_mask ? ~0u : active() >> i.first_lane) & i.allowed;
  }

  void set_flags(const instruction& i, std::uint32_t lanes, std::uint32_t bits) {
    const unsigned shift = i.flag_bit + i.first_lane;
    const auto old = load<std::uint64_t>(at(offset_of::flags));
    store(at(offset_of::flags), 0,
          old ^ ((old ^ std::uint64_t{bits} << shift) & std::uint64_t{lanes} << shift));
  }

  /// Where a row of an operand starts. Whatever a0 holds, that is among the general registers.
  std::byte* start_of(const operand& o, unsigned row = 0) {
    if (o.is == operand::direct) return at(o.offset);
    const unsigned address = load<std::uint16_t>(at(offset_of::address), (o.address + row) % 16);
    return at(offset_of::general + (address + o.offset) % (most_registers * register_bytes));
  }

 private:
  static std::uint32_t by_group(std::uint32_t bits, const predicate& when) {
    std::uint32_t answers = 0;
    for (unsigned first = 0; first < most_lanes; first += when.group) {
      const std::uint32_t group = low_bits(when.group) << first;
      if (when.all ? (bits & group) == group : (bits & group) != 0) answers |= group;
    }
    return answers;
  }
};

}  // namespace lanepack::simulator
