#include "simulator/machine/program.hpp"

#include "simulator/decode/listing.hpp"

namespace lanepack::simulator {

program::program(family isa, std::string_view listing) : isa(isa), code(parse_listing(listing)) {
  for (instruction& i : code) {
    const arithmetic_plan& plan =
        plans.emplace_back(is_arithmetic(i.op) ? plan_arithmetic(i) : arithmetic_plan{});
    if (is_arithmetic(i.op) && plan.is == arithmetic_plan::form::unknown) i.op = opcode::unknown;

    // Where a0 names the surface, the rest still gives the registers and the space.
    const auto descriptor = [&](size_t k) { return load<std::uint32_t>(&i.sources[k].constant); };
    const auto sent =
        i.op == opcode::send ? decode_message(i, descriptor(2), descriptor(3)) : std::nullopt;
    messages.push_back(sent);
    costs.push_back(cost_of(isa, i, sent));
  }
}

}  // namespace lanepack::simulator
