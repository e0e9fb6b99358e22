// Running one of lanepack's own commands apart, since an untried driver may crash or hang.
#pragma once

#include <string>
#include <vector>

namespace lanepack::cli {

struct step_result {
  std::string output;
  std::string messages;  // Its stderr.
  std::string failure;   // Empty if it succeeded.
};

/// The command sees no tuning file, and is stopped after `seconds`.
step_result run_step(std::vector<std::string> arguments, double seconds);

}  // namespace lanepack::cli
