// Executes the instructions that go to an ALU. Their steps are chosen once, for all threads.
#pragma once

#include "simulator/execute/operations.hpp"
#include "simulator/execute/thread.hpp"

namespace lanepack::simulator {

struct arithmetic_plan {
  enum class form : std::uint8_t {
    unknown,
    move,      // The first source.
    operate,   // `operation` of the sources.
    compare,   // All ones where `test` holds of the first two.
    select,    // The first or the second, by the predicate.
    select_by  // The same, by `test` of the third and 0.
  };
  form is = form::unknown;
  std::uint8_t source_count = 0, domain_bytes = 0;
  bool has_reals = false;  // So that cr0's modes bear on it.
  particulars detail;

  std::array<lane_reader, 3> read{};
  lane_modifier modify = nullptr;
  lane_operation operation = nullptr, accumulated = nullptr;
  lane_test test = nullptr;
  lane_chooser choose = nullptr;
  lane_converter narrow = nullptr;    // From the domain to the destination's type.
  lane_reader read_result = nullptr;  // If the flags are set by `test` of the result and 0.
  lane_writer write = nullptr;
};

/// Its form is `unknown` unless every part of the instruction is known.
arithmetic_plan plan_arithmetic(const instruction& i);

/// Returns the lanes that were enabled. Throws `fault`.
std::uint32_t compute(thread& t, const instruction& i, const arithmetic_plan& plan);

}  // namespace lanepack::simulator
