// What the driver does for a launch: from a kernel, its arguments and a range, to walkers.
#pragma once

#include <list>

#include "simulator/binary/link.hpp"
#include "simulator/binary/printed.hpp"

namespace lanepack::simulator::binary {

struct kernel_argument {
  std::string value;  // Its bytes, if it is passed by value.
  size_t local_bytes = 0;
  buffer memory;      // That it points into, with no name. Empty for a null pointer.
  size_t offset = 0;  // Of the pointer, in that.
};

struct nd_range {
  unsigned dimensions = 1;
  std::array<std::uint64_t, 3> offset{};
  std::array<std::uint64_t, 3> size{1, 1, 1};
  triple local_size{1, 1, 1};  // It need not divide the size.
};

struct kernel_call {
  std::string kernel;
  std::vector<kernel_argument> arguments;
  nd_range range;
  unsigned largest_work_group = 0;  // That the driver allows this kernel.
  std::vector<buffer> shared;       // What pointers in memory may lead to.
};

/// A launch, with the memory that lasts as long as it does.
class dispatch {
 public:
  /// `thread_slots` threads get private memory. Throws `error`.
  dispatch(const linked_program& program, const kernel_call& call, unsigned thread_slots);

  const launch& given() const { return launch_; }
  /// What the kernel's calls of printf have written.
  printed_output printed() const;

 private:
  void add_argument(memory_source index);
  buffer provide(std::string name, size_t size);
  buffer provide(std::string name, const std::string& contents);
  const kernel_argument& source_of(memory_source source) const;
  void provide_memories(const linked_program& program, unsigned thread_slots);
  void place_local_arguments();
  void add_walker(unsigned ragged_axes);
  std::string implicit_arguments(const triple& local_size);
  std::uint64_t number_for(const input_field& field, const triple& local_size);

  const kernel_description& kernel_;
  const kernel_call& call_;
  std::map<memory_source, kernel_argument> sources_;
  std::map<memory_source, size_t> local_offsets_;
  std::list<patterned_memory> memories_;
  launch launch_;
};

}  // namespace lanepack::simulator::binary
