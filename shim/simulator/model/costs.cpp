// The rates are those by which Intel's compiler schedules.
#include "simulator/model/costs.hpp"

#include <bitset>

#include "simulator/model/gpu.hpp"

namespace lanepack::simulator {
namespace {

constexpr unsigned entry_of(unsigned offset) {
  return offset < 8 ? offset / 2 : 4 + offset / register_bytes;
}

void add_bytes(instruction_cost& cost, unsigned offset, unsigned bytes) {
  if (!bytes) return;
  for (unsigned entry = entry_of(offset); entry <= entry_of(offset + bytes - 1); ++entry) {
    if (std::count(cost.entries.begin(), cost.entries.end(), entry)) continue;
    cost.entries.push_back(entry);
  }
}

void add_flags(instruction_cost& cost, const instruction& i, unsigned first_bit) {
  const unsigned first = std::min((first_bit + i.first_lane) / 8, 7u);
  add_bytes(cost, first, std::min((i.size + 7u) / 8, 8 - first));
}

void add_entries(instruction_cost& cost, const instruction& i, const std::optional<message>& sent) {
  const auto add = [&](const operand& o, unsigned registers) {
    if (o.is != operand::direct) return;
    add_bytes(cost, o.offset, sent ? registers * register_bytes : o.reach(i.size));
  };
  const message m = sent.value_or(message{});
  add(i.destination, m.reply_length);
  if (i.writes_accumulator) add_bytes(cost, offset_of::accumulator, 1);
  if (i.test != condition::none && i.op != opcode::sel && i.op != opcode::csel) {
    add_flags(cost, i, i.flag_bit);
  }
  cost.written = cost.entries.size();

  for (unsigned k = 0; k < i.source_count; ++k) {
    add(i.sources[k], k == 0 ? m.first_length : k == 1 ? m.second_length : 1);
  }
  const auto is_indirect = [](const operand& o) { return o.is >= operand::indirect; };
  if (is_indirect(i.destination) || std::any_of(i.sources.begin(), i.sources.end(), is_indirect)) {
    add_bytes(cost, offset_of::address, 1);
  }
  if (i.when.present) add_flags(cost, i, i.when.first_bit);
}

bool is_slow_on_gen9(const instruction& i) {
  const bool multiplies_dwords =
      i.op == opcode::mul && !is_real(i.sources[1].of) && bytes_of(i.sources[1].of) == 4;
  return multiplies_dwords || i.op == opcode::mach || i.op == opcode::cbit || i.op == opcode::fbl ||
         i.op == opcode::fbh || i.op == opcode::bfrev || is_math(i.op) ||
         i.sources[0].of == type::df;
}

void add_alu_times(instruction_cost& cost, family isa, const instruction& i) {
  unsigned widest = std::max(i.destination.is ? bytes_of(i.destination.of) : 0, 2u);
  for (unsigned k = 0; k < i.source_count; ++k)
    widest = std::max(widest, bytes_of(i.sources[k].of));
  // An ALU takes a register at a time.
  const auto passes = float(std::max(i.size * widest / register_bytes, 1u));
  const bool real = is_real(i.sources[0].of);
  if (isa == family::gen9) {
    cost.busy = passes * (is_slow_on_gen9(i) ? 2.f : 1.f);
    cost.issue = 2 * cost.busy;
  } else {
    cost.busy = passes * (is_math(i.op) ? 4.f : 1.f);
    cost.issue = passes;
    cost.pipe = is_math(i.op) || (isa == family::xe_hpg && !real);
  }
  const auto& latency = model_of(isa).latency;
  const auto writes_below = [&](unsigned offset) {
    return cost.written && cost.entries[cost.written - 1] < entry_of(offset);
  };
  const double first = is_math(i.op)                          ? latency.math
                       : writes_below(offset_of::accumulator) ? latency.flag
                       : writes_below(offset_of::general)     ? latency.alu - 4
                                                              : latency.alu;
  cost.latency = float(first) + cost.busy - 1;
  cost.is = is_math(i.op)         ? kind::math
            : i.op == opcode::mov ? kind::move
            : real                ? kind::real
                                  : kind::integer;
}

}  // namespace

kind kind_of(family isa, const message& m) {
  if (m.does == action::end) return kind::other;
  if (m.does == action::barrier) return kind::barrier;
  if (m.does == action::fence) return kind::fence;
  if (m.in == space::local) return kind::local;
  if (m.in == space::flat || m.in == space::surface) return kind::global;
  // Xe-HPG's threads load their payloads there.
  return m.in == space::general_state && isa == family::xe_hpg ? kind::other : kind::scratch;
}

instruction_cost cost_of(family isa, const instruction& i, const std::optional<message>& sent) {
  instruction_cost cost;
  if (i.op == opcode::unknown) return cost;
  add_entries(cost, i, sent);
  if (is_arithmetic(i.op)) {
    add_alu_times(cost, isa, i);
  } else if (is_branch(i.op)) {
    cost.is = kind::branch;
    cost.issue = cost.latency = float(model_of(isa).latency.branch);
  } else if (sent) {
    cost.is = kind_of(isa, *sent);
  }
  return cost;
}

unsigned count_registers(const std::vector<instruction_cost>& costs) {
  std::bitset<std::tuple_size_v<scoreboard>> named;
  for (const instruction_cost& cost : costs) {
    for (const unsigned entry : cost.entries) named.set(entry);
  }
  return (named >> entry_of(offset_of::general)).count();
}

}  // namespace lanepack::simulator
