// Windows has no fork, and no cap on a 64-bit address space.
#include "system/process.hpp"

namespace lanepack::detail {

void on_fork(void (* /*in_child*/)()) {}

std::string memory_cap_hint() { return {}; }

}  // namespace lanepack::detail
