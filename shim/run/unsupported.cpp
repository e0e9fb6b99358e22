// Windows has this in place of the folder's other sources.
#include "lanepack/error.hpp"
#include "run/run.hpp"

namespace lanepack::runner {

int run_under_layer(const launcher& /*caller*/, const run_options& /*options*/) {
  throw error(
      "`lanepack run` needs Linux, which WSL 2 provides. On Windows, a kernel gets subgroups from "
      "lanepack/subgroup.h; see `lanepack flags`");
}

std::string why_not_simulated(const std::string& /*target*/) { return "the simulator needs Linux"; }

int report_layer(int /*answer*/) { return run_under_layer({}, {}); }

}  // namespace lanepack::runner
