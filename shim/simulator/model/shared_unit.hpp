// A unit that serves one request at a time: an ALU, a port, or DRAM.
#pragma once

#include <algorithm>

namespace lanepack::simulator {

/// Threads take turns, and in its turn a thread runs a little ahead of the others. So all that it
/// asks is queued as of the turn's start, `turn`, and does not make those behind it wait for that.
class shared_unit {
 public:
  /// When the unit has done so many cycles of work that is asked for at `now`.
  double serve(double turn, double now, double cycles) {
    free_ = std::max(free_, turn) + cycles;
    return std::max(free_, now + cycles);
  }

  double free() const { return free_; }

 private:
  double free_ = 0;
};

}  // namespace lanepack::simulator
