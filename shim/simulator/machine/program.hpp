// A kernel's instructions, with all that can be worked out before it runs.
#pragma once

#include <string_view>

#include "simulator/execute/arithmetic.hpp"
#include "simulator/model/costs.hpp"

namespace lanepack::simulator {

struct program {
  program(family isa, std::string_view listing);

  family isa;
  std::vector<instruction> code;
  // One for each instruction.
  std::vector<arithmetic_plan> plans;
  std::vector<std::optional<message>> messages;  // As if a descriptor in a register were 0.
  std::vector<instruction_cost> costs;
};

}  // namespace lanepack::simulator
