// What an instruction waits for, and for how long it holds an ALU. All is in cycles.
#pragma once

#include <optional>
#include <vector>

#include "simulator/decode/family.hpp"
#include "simulator/decode/message.hpp"
#include "simulator/model/profile.hpp"

namespace lanepack::simulator {

/// When each register will have its value: the four words of flags, and then all registers.
using scoreboard = std::array<double, 4 + offset_of::end / register_bytes>;

/// An EU has two ALUs that work at once. Gen9's two are alike, and count as one of twice the speed.
constexpr size_t pipes = 2;

struct instruction_cost {
  std::vector<std::uint16_t> entries;  // Of the scoreboard: all that it waits for.
  std::uint8_t written = 0;            // It writes the first so many.
  std::uint8_t pipe = 0;
  kind is = kind::other;
  float busy = 0;     // Its pipe is.
  float issue = 1;    // Until the thread's next instruction.
  float latency = 0;  // Until its result, if it is no message.
};

/// `sent` is the message of a send.
instruction_cost cost_of(family isa, const instruction& i, const std::optional<message>& sent);

kind kind_of(family isa, const message& m);

/// How many general registers the instructions name.
unsigned count_registers(const std::vector<instruction_cost>& costs);

}  // namespace lanepack::simulator
