#include "simulator/execute/branches.hpp"

#include "simulator/decode/listing.hpp"
#include "simulator/execute/fault.hpp"

namespace lanepack::simulator {
namespace {

void leave_lanes(thread& t, std::uint32_t lanes, unsigned at) {
  if (!lanes) return;
  t.set_active(t.active() & ~lanes);
  for (waiting_lanes& those : t.waiting) {
    if (those.at == at) return void(those.lanes |= lanes);
  }
  t.waiting.push_back({at, lanes});
}

/// A distance in a register counts from the byte `origin`.
unsigned target_of(const thread& t, const std::vector<instruction>& code, std::uint32_t origin) {
  const instruction& i = code[t.next];
  if (i.sources[0].is != operand::direct) return i.jump;
  return index_at(code, origin + load<std::uint32_t>(t.at(i.sources[0].offset)));
}

/// A call keeps two words: the byte to return to, and the lanes of the call round it.
void call(thread& t, const std::vector<instruction>& code, std::uint32_t lanes) {
  const instruction& i = code[t.next];
  const unsigned after = t.next + 1;
  const unsigned target = target_of(t, code, i.op == opcode::call ? i.offset : 0);
  leave_lanes(t, t.active() & ~lanes, after);
  store(t.at(i.destination.offset), 0, std::array{code[after].offset, t.callers});
  t.callers = lanes;
  t.next = target;
}

void return_lanes(thread& t, const std::vector<instruction>& code, std::uint32_t lanes) {
  const auto [address, outer] =
      load<std::array<std::uint32_t, 2>>(t.at(code[t.next].sources[0].offset));
  const unsigned target = index_at(code, address);
  leave_lanes(t, lanes, target);
  t.callers &= ~lanes;
  t.next = t.callers ? t.next + 1 : target;
  if (!t.callers) t.callers = outer;
}

}  // namespace

void collect_lanes(thread& t) {
  for (waiting_lanes& those : t.waiting) {
    if (those.at != t.next) continue;
    // Under recursion, others wait at the same instruction of an outer call.
    t.set_active(t.active() | (those.lanes & t.callers));
    those.lanes &= ~t.callers;
    if (those.lanes) return;
    those = t.waiting.back();
    return t.waiting.pop_back();
  }
}

void branch(thread& t, const std::vector<instruction>& code, family isa) {
  const instruction& i = code[t.next];
  const unsigned after = t.next + 1;
  const std::uint32_t bits = t.chosen_by(i);
  // A branch of one lane decides for all.
  const std::uint32_t yes =
      t.active() & (i.size == 1 ? -(bits & 1) : (bits & low_bits(i.size)) << i.first_lane);
  const std::uint32_t no = t.active() & ~yes;

  switch (i.op) {
    case opcode::jmpi:
      if (i.sources[0].is == operand::direct && isa != family::gen9) {
        throw fault("the simulator does not know this instruction");
      }
      t.next = bits & 1 ? target_of(t, code, code[after].offset) : after;
      return;
    case opcode::call:
    case opcode::calla:
      return yes ? call(t, code, yes) : void(t.next = after);
    case opcode::ret:
      return return_lanes(t, code, yes);
    case opcode::goto_:
      if (i.rejoin > t.next) {
        // Gen9 jumps forward if the predicate fails.
        leave_lanes(t, isa == family::gen9 ? no : yes, i.rejoin);
        break;
      }
      [[fallthrough]];
    case opcode::while_:
      if (!yes) break;
      leave_lanes(t, no, after);
      t.next = i.rejoin;
      return;
    case opcode::if_:
      leave_lanes(t, no, i.jump);
      break;
    case opcode::else_:
      leave_lanes(t, t.active(), i.rejoin);
      break;
    case opcode::break_:
      leave_lanes(t, yes, i.rejoin + 1);
      break;
    case opcode::cont:
      leave_lanes(t, yes, i.rejoin);
      break;
    default:  // `endif` and `join` have collected their lanes.
      break;
  }
  t.next = after;
  collect_lanes(t);
  if (!t.active() && i.op != opcode::while_) t.next = std::max(i.jump, after);
}

}  // namespace lanepack::simulator
