// The GPU while it runs one launch. Threads take turns in the order of the model's clock, and the
// seed decides how long each turn is.
#pragma once

#include <queue>
#include <random>

#include "simulator/execute/dispatch.hpp"
#include "simulator/execute/hang_watch.hpp"
#include "simulator/machine/program.hpp"
#include "simulator/machine/settings.hpp"
#include "simulator/model/memory_system.hpp"

namespace lanepack::simulator {

class machine {
 public:
  machine(const program& kernel, const launch& given, const settings& how);
  profile run();

 private:
  struct work_group;

  struct resident_thread {
    work_group* group = nullptr;
    unsigned eu = 0;
    std::uint64_t barriers = 0;   // That it has signalled.
    std::uint64_t last_turn = 0;  // As a count of all instructions.
    bool running = false, blocked = false;
    double blocked_since = 0;
    hang_watch watch;
    thread state;
    scoreboard ready;

    /// Thousands of threads do not fit in the host's nearer caches.
    void prefetch() const {
      constexpr unsigned usual = offset_of::general + 128 * register_bytes;
      __builtin_prefetch(this);
      __builtin_prefetch(&state);
      for (unsigned k = 0; k < usual; k += 64) __builtin_prefetch(state.at(k), 1, 2);
      for (unsigned k = 0; k < usual / register_bytes; k += 8) __builtin_prefetch(&ready[k], 1, 2);
    }
  };

  /// A place for one work-group after another.
  struct work_group {
    unsigned subslice = 0;
    triple id{};
    unsigned threads = 0, alive = 0, arrived = 0;
    std::uint64_t barriers = 0;  // That all have passed.
    double last_arrival = 0, released = 0, ended = 0;
    group_memory memory;
    std::vector<std::unique_ptr<resident_thread>> members;
  };

  struct turn {
    double time;
    resident_thread* of;

    bool operator<(const turn& other) const { return time > other.time; }
  };

  struct counts : message_counts {
    std::uint64_t executed = 0, lanes = 0;
    double stalled = 0;
  };

  // machine.cpp
  void start_group(work_group& group, double now);
  void end_thread(resident_thread& t, double now);
  void arrive(resident_thread& t, double now);
  profile report() const;

  // turn.cpp
  void take_turn(resident_thread& t, double start);
  /// Returns when its reply arrives.
  double send(resident_thread& t, std::uint32_t lanes, double start, double now);

  // hangs.cpp
  void note_progress();
  void look_for_hang();
  [[noreturn]] void fail(const resident_thread& t, const std::string& why) const;
  [[noreturn]] void fail_as_hung(const std::string& why) const;

  const program& kernel_;
  const launch& given_;
  const settings& how_;
  const gpu_model& gpu_;
  global_memory memory_;
  memory_system memory_model_;
  std::vector<dispatcher> walkers_;
  size_t walker_ = 0;
  std::uint64_t next_group_ = 0;  // Of that walker.

  std::vector<work_group> groups_;
  std::vector<std::array<shared_unit, pipes>> alus_;
  std::vector<shared_unit> dispatch_;  // For each subslice.
  std::priority_queue<turn> turns_;
  std::mt19937 random_;
  footprint touched_;

  std::vector<counts> counts_;
  profile profile_;
  double last_end_ = 0;

  // All count instructions. A `round_` of 0 means that nobody watches.
  std::uint64_t executed_ = 0, last_progress_ = 0, last_thread_end_ = 0, round_ = 0;
};

}  // namespace lanepack::simulator
