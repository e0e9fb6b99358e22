// Proves that a launch will never end. While no memory changes, a thread that comes back to the
// same branch with the same registers will go round that loop for ever.
#pragma once

#include <memory>

#include "simulator/execute/thread.hpp"

namespace lanepack::simulator {

/// For one thread.
class hang_watch {
 public:
  /// Call it after a jump back. `round` changes whenever memory has, and now and then besides,
  /// since a thread may not yet have entered its last loop.
  void see(const thread& t, std::uint64_t round) {
    if (round != round_) {
      if (!earlier_) earlier_ = std::make_unique<thread>();
      *earlier_ = t;
      round_ = round;
      repeats_ = false;
    } else if (!repeats_) {
      repeats_ = t.next == earlier_->next && t.callers == earlier_->callers &&
                 t.waiting == earlier_->waiting && t.registers == earlier_->registers;
    }
  }

  bool repeats_in(std::uint64_t round) const { return repeats_ && round == round_; }

 private:
  std::unique_ptr<thread> earlier_;
  std::uint64_t round_ = 0;
  bool repeats_ = false;
};

}  // namespace lanepack::simulator
