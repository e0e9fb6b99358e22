// The source line of each instruction, from the DWARF that Intel's compiler writes.
#pragma once

#include "simulator/report/kernel_facts.hpp"
#include "simulator/report/records.hpp"

namespace lanepack::simulator {

/// Fills the kernel's `lines`, in the order of their files and numbers, and points its instructions
/// at them. It adds none if the data has none.
void add_lines(kernel_description& kernel, debug_data data);

}  // namespace lanepack::simulator
