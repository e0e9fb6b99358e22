#include "run.hpp"

namespace lanepack::cli {

int run_under_layer(const target_options& /*target*/, const run_options& /*options*/) {
  throw error(
      "`lanepack run` needs Linux, which WSL 2 provides. On Windows, a kernel gets subgroups from "
      "lanepack/subgroup.h; see `lanepack flags`");
}

int report_layer() { return run_under_layer({}, {}); }

}  // namespace lanepack::cli
