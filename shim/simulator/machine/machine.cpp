// Work-groups: where and when they start, their barriers, and their ends.
#include "simulator/machine/machine.hpp"

#include "simulator/decode/listing.hpp"
#include "simulator/execute/fault.hpp"
#include "simulator/model/occupancy.hpp"

namespace lanepack::simulator {

machine::machine(const program& kernel, const launch& given, const settings& how)
    : kernel_(kernel),
      given_(given),
      how_(how),
      gpu_(model_of(kernel.isa)),
      memory_(kernel.isa, given),
      memory_model_(
          kernel.isa,
          memory_.total_bytes() + (given.scratch_bytes + given.private_scratch) * gpu_.threads(),
          given.local_bytes),
      alus_(size_t{gpu_.subslices} * gpu_.eus),
      dispatch_(gpu_.subslices),
      random_(how.seed),
      counts_(kernel.code.size()) {
  unsigned threads = 1;
  for (const walker& range : given.walkers) {
    const dispatcher& added = walkers_.emplace_back(kernel.isa, given, range);
    threads = std::max(threads, added.threads());
    profile_.work_groups += added.groups();
    profile_.threads += added.groups() * added.threads();
  }
  profile_.occupied = find_occupancy(gpu_, given, threads, profile_.work_groups);
  if (profile_.work_groups && !profile_.occupied.resident)
    throw fault("a work-group does not fit in a subslice");

  groups_.resize(profile_.occupied.resident / threads);
  for (size_t k = 0; k < groups_.size(); ++k) {
    work_group& group = groups_[k];
    group.subslice = k % gpu_.subslices;
    for (unsigned member = 0; member < threads; ++member) {
      const unsigned place = k / gpu_.subslices * threads + member;
      resident_thread& t = *group.members.emplace_back(std::make_unique<resident_thread>());
      t.group = &group;
      t.eu = group.subslice * gpu_.eus + place % gpu_.eus;
      t.state.slot = t.eu * gpu_.threads_per_eu + place / gpu_.eus;
    }
  }
}

void machine::start_group(work_group& group, double now) {
  while (walker_ < walkers_.size() && next_group_ == walkers_[walker_].groups()) {
    ++walker_;
    next_group_ = 0;
  }
  if (walker_ == walkers_.size()) return;
  dispatcher& from = walkers_[walker_];
  group.id = from.group_id(next_group_++);
  group.threads = group.alive = from.threads();
  group.arrived = group.barriers = 0;
  from.start(group.memory);
  const unsigned entry = index_at(kernel_.code, given_.entry);
  for (unsigned k = 0; k < group.threads; ++k) {
    resident_thread& t = *group.members[k];
    from.start(t.state, group.id, k);
    t.state.next = entry;
    t.barriers = 0;
    t.running = true;
    const double loaded =
        dispatch_[group.subslice].serve(now, now, from.payload_registers() / gpu_.port_lines);
    turns_.push({loaded + double(random_() % 64), &t});
  }
}

void machine::end_thread(resident_thread& t, double now) {
  work_group& group = *t.group;
  t.running = false;
  last_thread_end_ = executed_;
  note_progress();
  group.ended = std::max(group.ended, now);
  last_end_ = std::max(last_end_, now);
  if (!--group.alive) start_group(group, group.ended);
}

void machine::arrive(resident_thread& t, double now) {
  work_group& group = *t.group;
  ++t.barriers;
  group.last_arrival = std::max(group.last_arrival, now);
  if (++group.arrived < group.threads) return;
  group.arrived = 0;
  ++group.barriers;
  group.released = group.last_arrival + gpu_.latency.barrier;
  for (const auto& member : group.members) {
    if (!std::exchange(member->blocked, false)) continue;
    counts_[member->state.next].stalled += std::max(0.0, group.released - member->blocked_since);
    turns_.push({std::max(group.released, member->blocked_since), member.get()});
  }
}

profile machine::run() {
  for (work_group& group : groups_) start_group(group, 0);
  while (!turns_.empty()) {
    const turn next = turns_.top();
    turns_.pop();
    if (!turns_.empty()) turns_.top().of->prefetch();
    try {
      take_turn(*next.of, next.time);
    } catch (const fault& why) {
      fail(*next.of, why.what());
    }
    look_for_hang();
  }
  for (const work_group& group : groups_) {
    if (group.alive)
      fail_as_hung(
          "it waits at a barrier that others of its work-group have ended without reaching");
  }
  return report();
}

profile machine::report() const {
  profile made = profile_;
  made.gpu = gpu_.name;
  made.dram_lines = memory_model_.dram_lines();
  made.registers_used = count_registers(kernel_.costs);
  std::array<double, pipes> busy{};
  for (size_t k = 0; k + 1 < kernel_.code.size(); ++k) {
    const instruction& i = kernel_.code[k];
    const instruction_cost& cost = kernel_.costs[k];
    const counts& seen = counts_[k];
    const double cycles = double(seen.executed) * cost.busy;
    busy[cost.pipe] += cycles;
    made.instructions.push_back({i.offset, i.text, cost.is, i.size, i.no_mask,
                                 kernel_.messages[k] && kernel_.messages[k]->does == action::atomic,
                                 seen.executed, seen.lanes, seen.bytes, seen.lines,
                                 seen.bank_conflicts, std::uint64_t(cycles),
                                 std::uint64_t(seen.stalled)});
  }
  modelled_time& times = made.modelled;
  memory_model_.report(times);
  times.alu = *std::max_element(busy.begin(), busy.end()) / double(alus_.size()) / gpu_.gigahertz;
  times.total = std::max(last_end_, memory_model_.drained()) / gpu_.gigahertz;
  // A launch that keeps no unit busy for most of its time waits for results.
  times.by =
      std::max({std::pair(times.total * 0.7, bound::latency), std::pair(times.alu, bound::alu),
                std::pair(times.local_memory, bound::local_memory),
                std::pair(times.cache, bound::cache), std::pair(times.dram, bound::dram)})
          .second;
  return made;
}

}  // namespace lanepack::simulator
