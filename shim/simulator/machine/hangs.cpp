// Finds a launch that will not end, and says where a thread has failed.

#include <sstream>

#include "simulator/execute/fault.hpp"
#include "simulator/machine/machine.hpp"

namespace lanepack::simulator {
namespace {

/// Without progress. Then the threads are watched.
constexpr std::uint64_t quiet_instructions = 1 << 21;

}  // namespace

void machine::note_progress() {
  last_progress_ = executed_;
  round_ = 0;
}

void machine::look_for_hang() {
  if (executed_ - last_thread_end_ > how_.most_instructions) {
    fail_as_hung("no thread has ended in " + std::to_string(how_.most_instructions) +
                 " instructions, the limit of --max-instructions");
  }
  // Each round is as long as all before it, so that a loop of any length comes to fit in one.
  const std::uint64_t quiet = executed_ - last_progress_;
  if (quiet < (round_ ? 2 * (round_ - last_progress_) : quiet_instructions)) return;
  bool stuck = round_;
  for (const work_group& group : groups_) {
    for (const auto& t : group.members) {
      stuck &= !t->running || t->watch.repeats_in(round_) || (t->blocked && t->last_turn < round_);
    }
  }
  if (stuck) {
    fail_as_hung(
        "every thread on the GPU goes round a loop that changes nothing, or waits for one that "
        "does" +
        std::string(walker_ < walkers_.size() && next_group_ < walkers_[walker_].groups()
                        ? ", and the other work-groups have no room to start"
                        : ""));
  }
  round_ = executed_;
}

void machine::fail_as_hung(const std::string& why) const {
  const resident_thread* named = nullptr;
  for (const work_group& group : groups_) {
    for (const auto& t : group.members) {
      if (t->running && (!named || (named->blocked && !t->blocked))) named = t.get();
    }
  }
  fail(*named, "it hangs: " + why);
}

void machine::fail(const resident_thread& t, const std::string& why) const {
  const work_group& group = *t.group;
  const auto is_it = [&](const auto& member) { return member.get() == &t; };
  const instruction& i = kernel_.code[t.state.next];
  std::ostringstream text;
  text << "kernel " << given_.kernel << ": " << why << "\n  in subgroup "
       << std::find_if(group.members.begin(), group.members.end(), is_it) - group.members.begin()
       << " of work-group (" << group.id[0] << ", " << group.id[1] << ", " << group.id[2]
       << "), at width " << given_.width << "\n  at 0x" << std::hex << i.offset << ": " << i.text;
  throw launch_error(text.str(), i.offset);
}

}  // namespace lanepack::simulator
