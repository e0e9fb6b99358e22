#include "device/quirks.hpp"

namespace lanepack::detail {

quirks quirks_of(const description& device) {
  quirks found;
  // Seen in PoCL 7.1.
  found.needs_whole_uniform_subgroups = device.platform == "Portable Computing Language";
  // Seen in Intel's CPU runtime 2026.22.
  found.subgroups_end_with_rows = device.kind == "cpu" && device.platform.rfind("Intel", 0) == 0;
  return found;
}

}  // namespace lanepack::detail
