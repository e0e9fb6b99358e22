// One thread's turn: each instruction is executed, counted and timed.
#include "simulator/execute/branches.hpp"
#include "simulator/execute/fault.hpp"
#include "simulator/machine/machine.hpp"

namespace lanepack::simulator {
namespace {

constexpr unsigned longest_turn = 1024;  // In cycles.

std::optional<message> message_in_registers(const thread& t, const instruction& i) {
  const auto descriptor = [&](const operand& o) {
    return load<std::uint32_t>(o.is == operand::immediate ? o.constant.data() : t.at(o.offset));
  };
  return decode_message(i, descriptor(i.sources[2]), descriptor(i.sources[3]));
}

}  // namespace

double machine::send(resident_thread& t, std::uint32_t lanes, double start, double now) {
  const unsigned at = t.state.next;
  const instruction& i = kernel_.code[at];
  const bool is_fixed =
      i.sources[2].is == operand::immediate && i.sources[3].is == operand::immediate;
  std::optional<message> late;
  const std::optional<message>& m =
      is_fixed ? kernel_.messages[at] : late = message_in_registers(t.state, i);
  if (!lanes) return now;
  if (!m) throw fault("the simulator does not know this message");
  switch (m->does) {
    case action::end:
      return now;
    case action::barrier:
      arrive(t, now);
      return now;
    case action::fence:
      return memory_model_.fence(*m, t.group->subslice, now);
    default:
      transfer(t.state, i, *m, lanes, memory_, t.group->memory, touched_);
      if (touched_.changed_memory) note_progress();
      return memory_model_.access(*m, touched_, t.group->subslice, start, now, counts_[at]);
  }
}

void machine::take_turn(resident_thread& t, double start) {
  thread& state = t.state;
  std::array<shared_unit, pipes>& alu = alus_[t.eu];
  const double end =
      std::max({start, alu[0].free(), alu[1].free()}) + double(random_() % longest_turn);
  t.last_turn = executed_;
  for (double now = start;;) {
    const unsigned at = state.next;
    const instruction& i = kernel_.code[at];
    const instruction_cost& cost = kernel_.costs[at];
    counts& seen = counts_[at];

    double issued = now;
    for (const unsigned entry : cost.entries) issued = std::max(issued, t.ready[entry]);
    if (i.op == opcode::wait) {
      t.blocked = t.group->barriers < t.barriers;
      if (t.blocked) return void(t.blocked_since = now);
      issued = std::max(issued, t.group->released);
    }
    seen.stalled += issued - now;
    if (issued > end) return turns_.push({issued, &t});

    if (i.lanes_meet) collect_lanes(state);
    std::uint32_t lanes = 0;
    double done = issued + cost.latency;
    if (is_arithmetic(i.op)) {
      lanes = compute(state, i, kernel_.plans[at]);
      issued = alu[cost.pipe].serve(start, issued, cost.busy) - cost.busy;
      done = issued + cost.latency;
      ++state.next;
    } else if (is_branch(i.op)) {
      lanes = state.running(i);
      branch(state, kernel_.code, kernel_.isa);
      if (round_ && state.next <= at) t.watch.see(state, round_);
    } else if (i.op == opcode::unknown) {
      throw fault("the simulator does not know this instruction");
    } else {
      lanes = state.running(i) & state.chosen_by(i);
      if (i.op == opcode::send) done = send(t, lanes, start, issued);
      ++state.next;
    }
    ++executed_;
    ++seen.executed;
    seen.lanes += lanes == low_bits(i.size) ? i.size : __builtin_popcount(lanes);
    for (unsigned k = 0; k < cost.written; ++k) t.ready[cost.entries[k]] = done;
    now = issued + cost.issue;
    if (i.ends_thread) return end_thread(t, now);
  }
}

}  // namespace lanepack::simulator
