// Executes the machine code of Intel's GPUs. It knows no OpenCL API.
#pragma once

#include <memory>
#include <string_view>

#include "simulator/decode/family.hpp"
#include "simulator/execute/fault.hpp"
#include "simulator/execute/launch.hpp"
#include "simulator/machine/settings.hpp"
#include "simulator/model/profile.hpp"

namespace lanepack::simulator {

struct program;

/// A kernel's machine code, with the functions that it calls and its relocations applied.
/// Address 0 of the instruction heap is its first byte.
class kernel_code {
 public:
  /// Runs Intel's disassembler, `iga64`. Throws `error` if that fails.
  kernel_code(family isa, std::string_view machine_code);

  /// Runs the launch to its end, in the default floating-point environment, which the caller sets.
  /// Throws `launch_error`, with the kernel's name, for an instruction
  /// or a message that is not known, an access outside every buffer, and a hang.
  profile run(const launch& given, const settings& how) const;

  /// The threads whose stateless private memory must not overlap: a thread picks its part by the
  /// numbers of its slice, subslice, EU and slot, which are those of the driver's device.
  static unsigned thread_slots(family isa);

 private:
  std::shared_ptr<const program> program_;
};

}  // namespace lanepack::simulator
