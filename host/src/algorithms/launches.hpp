// Cutting a pass over the input into launches; see cl_kernels/launch/launch.h.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <mutex>

#include "call/commands.hpp"
#include "call/footprint.hpp"

namespace lanepack::detail {

/// The few values that a call keeps in scratch between its launches.
class carries {
 public:
  /// No carry or result is larger than `bytes`. Copies the length if the call would overwrite it,
  /// and any input that it would if it may fail.
  carries(commands& queue, const footprint& touched, size_t bytes = sizeof(cl_ulong2));

  /// Launches take turns, so that none writes the carry it reads.
  array carry(std::uint64_t launch) const { return slot(launch % 2); }
  /// For one pass to leave a result to the next.
  array spare() const { return slot(3); }
  /// The user's place for the result, or else one here.
  array result() const { return result_; }
  array length() const { return length_; }
  /// `step`, with the call's length if that is on the device.
  call with_length(const call& step) const;

 private:
  array slot(std::uint64_t number) const { return {memory_, number * stride_}; }

  std::uint64_t stride_;
  cl_mem memory_;
  array result_;
  array length_;
};

/// The ulong at `place`.
inline span span_at(array place) { return {place.memory, type_of<cl_ulong>(), place.offset, 1}; }

/// An array that a pass reads in step with its tiles.
struct tiled_input {
  span items;
  overlap overwritten = overlap::none;
  /// The most that the kernel can stand, where its tiles may wait for each other without bound.
  /// Otherwise each launch reads a copy of its part.
  overlap tolerated = overlap::none;
  bool neighbours = false;  // A launch also reads the item before its first.
};

/// The items of a pass: `unit` for each 1 of a length that is at most `bound`. A greater one is a
/// fault if it is the user's, and otherwise counts as `bound`.
struct extent {
  std::uint64_t bound;
  array length;  // On the device, or null.
  std::uint64_t unit = 1;
  std::uint64_t most = outcome::unlimited;  // In a launch.

  /// For kernels that take all the items in the first launch, and have no tile states.
  static extent unbroken(std::uint64_t bound, array length, std::uint64_t unit = 1) {
    return {bound, length, unit, 0};
  }
};

/// Steps through the launches of one pass, of which there is at least one.
class launches {
 public:
  /// Null inputs are passed over.
  launches(commands& queue, const carries& carried, const ready_program& built, const extent& all,
           std::initializer_list<const tiled_input*> inputs = {});

  /// For a pass whose result is not the call's.
  void leave_result_in(array place) { result_ = place; }

  bool next();
  std::uint64_t start() const { return start_; }
  std::uint64_t size() const { return size_; }
  array carry_out() const { return carried_.carry(number_); }
  std::uint64_t tiles() const;
  /// Work-groups for a kernel that takes one tile at a time.
  std::uint64_t groups() const;
  /// Work-groups for a kernel that shares out `pieces` of work among as many as fill the device,
  /// and on a GPU enough that none runs for long.
  std::uint64_t groups_for(std::uint64_t pieces) const;
  /// This launch's part of `input`, copied to `stage` first if it must be.
  source_place part_of(const tiled_input& input, scratch::part stage);
  /// The place in `output` of this launch's first item.
  array part_of(const span& output) const {
    return array(output) + start_ * output.item_type().size();
  }

  /// Runs a kernel whose parameters `given` holds; see LP_DECLARE_ARGUMENTS. A `work_group` of 0 is
  /// the variant's.
  template <class Arguments>
  void run(const char* name, std::uint64_t groups, const Arguments& given, size_t work_group = 0) {
    const std::lock_guard lock(built_.compiled.mutex);
    cl_kernel kernel = built_.compiled.kernel(name);
    arguments all(kernel);
    given.add_to(all, built_.source);
    add_launch_arguments(all);
    queue_.launch(kernel, groups, work_group != 0 ? work_group : built_.shape.work_group);
  }

 private:
  void start_checks();
  void add_launch_arguments(arguments& all) const;

  commands& queue_;
  const carries& carried_;
  const ready_program& built_;
  extent all_;
  array result_;
  bool in_place_ = false;
  std::uint64_t greatest_length_ = outcome::unlimited;
  cl_mem blank_ = nullptr;  // Null unless the program has checks.
  std::uint64_t earlier_checks_ = 0;
  std::uint64_t step_;
  std::uint64_t number_ = 0;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
  std::pair<cl_mem, unsigned> states_;
};

}  // namespace lanepack::detail
