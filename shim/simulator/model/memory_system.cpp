#include "simulator/model/memory_system.hpp"

namespace lanepack::simulator {
namespace {

constexpr unsigned banks = 16, bank_bytes = 4;

/// A port moves the registers of a message at a line a turn.
unsigned turns_for_registers(const message& m) {
  const size_t registers = std::max(m.first_length + m.second_length, m.reply_length);
  return (registers * register_bytes + line_bytes - 1) / line_bytes;
}

}  // namespace

memory_system::memory_system(family isa, std::uint64_t most_bytes, size_t local_bytes)
    : isa_(isa),
      gpu_(model_of(isa)),
      ports_(size_t{2} * gpu_.subslices),
      cache_(std::min<std::uint64_t>(gpu_.cache_bytes, 2 * most_bytes + 4096) / line_bytes / ways),
      last_message_(local_bytes / bank_bytes + 1) {}

/// Lanes that read or write one word share a turn, but atomics on it take one each.
unsigned memory_system::bank_turns(const message& m, const footprint& touched,
                                   message_counts& counts) {
  std::array<unsigned, banks> turns{};
  unsigned words = 0;
  ++local_messages_;
  for (const footprint::run& run : touched) {
    const size_t last = (run.position + run.bytes - 1) / bank_bytes;
    for (size_t word = run.position / bank_bytes; word <= last; ++word) {
      if (last_message_[word] == local_messages_ && m.does != action::atomic) continue;
      last_message_[word] = local_messages_;
      ++turns[word % banks];
      ++words;
    }
  }
  const unsigned most = *std::max_element(turns.begin(), turns.end());
  counts.bank_conflicts += most - (words + banks - 1) / banks;
  return most;
}

/// A line crosses the bus when it is read and is not in the cache, and once for being written.
double memory_system::use_line(std::uint64_t line, const message& m, double turn, double now) {
  const auto cross = [&] {
    ++dram_lines_;
    return dram_.serve(turn, now, line_bytes * gpu_.gigahertz / gpu_.dram_bytes);
  };
  // Consecutive lines have consecutive sets, and each round of the sets starts at a hashed one, so
  // that no stride crowds a few.
  const std::uint64_t start = line / cache_.size() * 0x9E3779B97F4A7C15 >> 32;
  cache_set& set = cache_[(line + start) % cache_.size()];
  unsigned way = std::find(set.lines.begin(), set.lines.end(), line) - set.lines.begin();
  if (way == ways) {
    way = set.oldest++ % ways;
    set.lines[way] = line;
    set.dirty &= ~(1u << way);
    set.arrives[way] = m.does == action::store ? now : cross() + gpu_.latency.dram;
  }
  if (m.does != action::load && !(set.dirty >> way & 1)) {
    set.dirty |= 1u << way;
    cross();
  }
  return set.arrives[way];
}

double memory_system::access(const message& m, const footprint& touched, unsigned subslice,
                             double turn, double now, message_counts& counts) {
  for (const footprint::run& run : touched) counts.bytes += run.bytes;
  const bool local = m.in == space::local;
  const auto pass_port = [&](unsigned turns) {
    turns = std::max(turns, turns_for_registers(m));
    (local ? local_turns_ : cache_turns_) += turns;
    return ports_[port_of(subslice, local)].serve(turn, now, turns / gpu_.port_lines);
  };
  if (local) return pass_port(bank_turns(m, touched, counts)) + gpu_.latency.local;

  std::array<std::uint64_t, size_t{2} * most_lanes> lines;
  auto* end = lines.begin();
  std::uint64_t highest = 0;
  for (const footprint::run& run : touched) {
    const std::uint64_t last = (run.position + run.bytes - 1) / line_bytes;
    for (std::uint64_t line = run.position / line_bytes; line <= last; ++line) {
      // Addresses mostly rise from lane to lane, which spares the search.
      if (line > highest || (line < highest && std::find(lines.begin(), end, line) == end))
        *end++ = line;
      highest = std::max(highest, line);
    }
  }
  const unsigned count = end - lines.begin();
  counts.lines += count;
  const double sent = pass_port(m.does == action::atomic ? touched.count : count);
  double done = sent;
  for (unsigned k = 0; k < count; ++k) done = std::max(done, use_line(lines[k], m, turn, sent));
  return done + gpu_.latency.cache;
}

double memory_system::fence(const message& m, unsigned subslice, double now) const {
  const bool local = m.in == space::local;
  return std::max(now, ports_[port_of(subslice, local)].free()) +
         (local ? gpu_.latency.local : gpu_.latency.cache);
}

double memory_system::drained() const {
  double last = dram_.free();
  for (const shared_unit& port : ports_) last = std::max(last, port.free());
  return last;
}

void memory_system::report(modelled_time& times) const {
  const double turn = 1 / (gpu_.port_lines * gpu_.subslices * gpu_.gigahertz);
  times.local_memory = double(local_turns_) * turn;
  times.cache = double(cache_turns_) * turn;
  times.dram = double(dram_lines_ * line_bytes) / gpu_.dram_bytes;
}

}  // namespace lanepack::simulator
