// What is kept of a program, and of a kernel's arguments.
#pragma once

#include <optional>

#include "layer/intel/hooks.hpp"
#include "layer/intel/memory.hpp"
#include "simulator/binary/link.hpp"
#include "simulator/simulator.hpp"

namespace lanepack::detail::layer::intel {

/// One build of a program. It is read at its first launch, and only running commands touch it.
struct built_program {
  std::unique_ptr<simulator::binary::linked_program> linked;
  std::map<std::string, simulator::kernel_code> decoded;
  std::optional<std::string> with_lines;  // Its binary, if it has been built again for a listing.
};

inline auto& programs() { return lasting<registry<cl_program, std::shared_ptr<built_program>>>(); }

/// As it was set. Only the kernel's binary tells which member counts.
struct set_argument {
  std::string bytes;
  size_t size = 0;
  std::weak_ptr<buffer_contents> buffer;
  const void* shared_pointer = nullptr;
};

struct kernel_record {
  cl_program program = nullptr;
  std::shared_ptr<built_program> built;
  std::vector<set_argument> arguments;
};

inline auto& kernels() { return lasting<registry<cl_kernel, kernel_record>>(); }

}  // namespace lanepack::detail::layer::intel
