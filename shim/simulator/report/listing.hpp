// What `--listing` writes of a kernel: its counts by source line, and beside its machine code.
#pragma once

#include <iosfwd>

#include "simulator/report/profiled_kernel.hpp"

namespace lanepack::simulator {

void print_listing(std::ostream& out, const profiled_kernel& kernel);

}  // namespace lanepack::simulator
