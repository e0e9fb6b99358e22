// What a report says of a kernel, and only the driver knows.
#pragma once

#include <functional>
#include <string>

namespace lanepack::simulator {

struct debug_data {
  /// With the DWARF of the very machine code that ran: a zebin, or the kernel's own ELF from the
  /// older format's debug data. Empty if there is none.
  std::string elf;
  std::string source;
};

struct kernel_facts {
  std::string target;        // Such as "tgllp".
  size_t spill_bytes = 0;    // For a thread.
  size_t private_bytes = 0;  // As CL_KERNEL_PRIVATE_MEM_SIZE.
  /// Called only if a listing is wanted, and once for each machine code.
  std::function<debug_data()> with_lines = {};
};

}  // namespace lanepack::simulator
