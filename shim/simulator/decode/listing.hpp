// From machine code to instructions, by way of the listing that Intel's disassembler prints.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/decode/family.hpp"
#include "simulator/decode/instruction.hpp"

namespace lanepack::simulator {

/// Throws `error` if `iga64` fails.
std::string disassemble(family isa, std::string_view machine_code);

/// A line that is not understood in every part becomes `opcode::unknown`, which is an error only
/// if a thread reaches it. So is the last, which stands for the end of the code.
std::vector<instruction> parse_listing(std::string_view listing);

/// The index of the instruction at that byte, or else of the last.
unsigned index_at(const std::vector<instruction>& code, std::uint32_t offset);

}  // namespace lanepack::simulator
