// An operand as Intel's disassembler writes it, such as -(abs)r4.2<8;8,1>:f or r[a0.0,4]<1,0>:d.
#pragma once

#include <string_view>

#include "simulator/decode/instruction.hpp"

namespace lanepack::simulator {

/// `owner` has its offset and size, and its destination once that is parsed.
/// Throws `not_understood`.
operand parse_operand(std::string_view word, const instruction& owner);

}  // namespace lanepack::simulator
