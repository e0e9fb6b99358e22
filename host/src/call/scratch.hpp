// Device memory that calls borrow.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <list>
#include <memory>
#include <mutex>

#include "call/outcome.hpp"

namespace lanepack::detail {

/// The memory of one call. Its parts only grow.
struct scratch {
  enum part {
    states,
    carries,
    fault,
    zeros,
    blank,
    per_tile,
    staged_keys,
    staged_values,
    temporary,
    other_temporary,
    // These may be as large as the input, and so grow by little more than is asked.
    first_copy,
    second_copy,
    third_copy,
    fourth_copy,
    bins,
    saved,
    part_count
  };
  struct allocation {
    buffer memory;
    std::uint64_t bytes = 0;
  };

  std::array<allocation, part_count> parts;
  /// The last launch's; 0 when `states` must be cleared before the next.
  unsigned epoch = 0;
  /// Whose state words `states` holds: back ends differ in their size.
  std::string state_backend;
  /// The words at the start of `fault` that no call has used since they were cleared.
  unsigned clear_faults = 0;
  /// The bytes at the start of `zeros` that are known to be 0.
  std::uint64_t clear_bytes = 0;
  /// The same for `blank`.
  std::uint64_t blank_bytes = 0;

  /// After a call that may have left anything behind.
  void distrust() { clear_bytes = blank_bytes = epoch = clear_faults = 0; }

  bool leased = false;
  /// The queue of the calls in `in_flight`, if it is in order.
  handle<cl_command_queue> ordered_queue;
  std::deque<std::shared_ptr<const outcome>> in_flight;
};

/// Calls that may overlap never share a scratch. Calls on one in-order queue cannot overlap.
class scratch_pool {
 public:
  explicit scratch_pool(cl_context context) : context_(context) {}
  /// Waits for the calls in flight: they write to host memory that the pool holds.
  ~scratch_pool();

  /// `ordered_queue` is null for an out-of-order queue.
  scratch& lease(cl_command_queue ordered_queue);
  /// `used_by` is null if nothing was enqueued.
  void give_back(scratch& leased, std::shared_ptr<const outcome> used_by);
  /// Grows the part to at least `bytes`, losing what it held. Returns whether it had to.
  /// `largest` is the most that the device promises in one buffer.
  bool reserve(scratch& owner, scratch::part which, std::uint64_t bytes, std::uint64_t largest);

  std::uint64_t allocations() const { return allocations_; }
  std::uint64_t bytes() const { return bytes_; }

 private:
  cl_context context_;
  std::mutex mutex_;
  std::list<scratch> all_;
  std::atomic<std::uint64_t> allocations_{0};
  std::atomic<std::uint64_t> bytes_{0};
};

}  // namespace lanepack::detail
