#include "simulator/machine/program.hpp"

#include "simulator/decode/listing.hpp"

namespace lanepack::simulator {

program::program(family isa, std::string_view listing) : isa(isa), code(parse_listing(listing)) {
  for (instruction& i : code) {
    const arithmetic_plan& plan =
        plans.emplace_back(is_arithmetic(i.op) ? plan_arithmetic(i) : arithmetic_plan{});
    if (is_arithmetic(i.op) && plan.is == arithmetic_plan::form::unknown) i.op = opcode::unknown;

    // A descriptor in a0 stands here as 0. That is enough to know the registers and the space.
    const auto descriptor = [&](size_t k) { return load<std::uint32_t>(&i.sources[k].constant); };
    const auto sent =
        i.op == opcode::send ? decode_message(i, descriptor(2), descriptor(3)) : std::nullopt;
    const bool is_fixed =
        i.sources[2].is == operand::immediate && i.sources[3].is == operand::immediate;
    messages.push_back(is_fixed ? sent : std::nullopt);
    costs.push_back(cost_of(isa, i, sent));
  }
}

}  // namespace lanepack::simulator
