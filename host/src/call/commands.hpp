// The commands of one call, each after the one before, on a queue that may be out of order.
#pragma once

#include <cstdint>
#include <vector>

#include "call/arguments.hpp"
#include "call/engine_state.hpp"
#include "call/footprint.hpp"
#include "lanepack/engine.hpp"

namespace lanepack::detail {

/// Holds a scratch from its first command to its last, even if an exception cuts it short.
class commands {
 public:
  explicit commands(const call& on);
  commands(const commands&) = delete;
  commands& operator=(const commands&) = delete;
  ~commands();

  engine_state& engine() const { return engine_; }
  const call_settings& settings() const { return settings_; }
  outcome& result() const { return *outcome_; }

  /// The scratch's part, grown to at least `bytes`.
  cl_mem reserve(scratch::part part, std::uint64_t bytes);
  /// The ticket and `bytes` of tile states, and an epoch that none of them has.
  std::pair<cl_mem, unsigned> fresh_states(const std::string& backend, std::uint64_t bytes);

  /// `bytes` of zeros, which the call's kernels put back before it ends.
  array zeros(std::uint64_t bytes);
  /// The scratch's part as `size` items.
  span temporary(scratch::part part, const type& item, std::uint64_t size);
  /// The scratch's part, filled with `bytes`. Once in a call.
  array upload(scratch::part part, std::vector<unsigned char> bytes);
  /// `bytes` of zeros that nothing writes.
  cl_mem blank(std::uint64_t bytes);

  /// Those of the whole call, if this is a step.
  faults& watched() const { return whole_.outcome_->watched; }
  array fault_words();
  /// A word that is 0 until a kernel finds the input bad. A call and its steps have one `meaning`.
  array watch(const char* meaning);
  /// Copies the outputs that are at risk, and puts them back if the call fails. Once in a call.
  void protect(const footprint& touched);

  /// For a call that is a step of this one: it starts after the commands so far.
  call step() const;
  /// Later commands follow that step.
  void follow(const outcome& step);
  /// Makes the step's result and variant this call's.
  void report(const outcome& step);

  /// `bytes` is a multiple of 4, as is the place.
  void fill(array to, cl_uint word, std::uint64_t bytes);
  void copy(array from, array to, std::uint64_t bytes);
  void launch(cl_kernel kernel, size_t groups, size_t work_group);
  /// Makes the item at `from` the outcome's result, unless that stays on the device.
  void read_result(array from, const type& item);
  /// In place of that, for a count that the host knows.
  void know_count(std::uint64_t count);
  /// At least one command has been enqueued.
  std::shared_ptr<const outcome> finish();

 private:
  template <class Function, class... Arguments>
  void enqueue(const char* name, Function function, Arguments... leading);
  void read(array from, void* to, size_t bytes);
  /// Enqueues a kernel that does nothing unless the device has found a fault. Then it copies
  /// `saved` to `target` or, without that, sets every bit of it.
  void undo_on_fault(const span& target, const std::optional<array>& saved);
  void end_watch();

  const call_settings& settings_;
  engine_state& engine_;
  std::shared_ptr<outcome> outcome_ = std::make_shared<outcome>();
  commands& whole_;
  bool has_huge_buffers_ = false;
  std::vector<std::pair<span, array>> preserved_;  // Each with its copy.
  bool finished_ = false;
  cl_command_queue_properties properties_;  // Of the queue.
  bool in_order_;
  scratch& scratch_;
};

}  // namespace lanepack::detail
