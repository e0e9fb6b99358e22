// Executing an algorithm's sample on the simulator, for `lanepack tune --offline`.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "lanepack/offline.hpp"

namespace lanepack::cli {

struct sample_job {
  tuning_task task;
  variant shape;
  std::string options;
};

/// Runs the jobs side by side, each under `lanepack run --simulate target --profile`, and returns
/// the launches of each. Throws if one does not build, or its output is wrong.
std::vector<nlohmann::json> simulate_samples(const std::string& target,
                                             const std::vector<sample_job>& jobs);

/// `lanepack tune-sample`: the child process.
void serve_sample(const std::string& job);

}  // namespace lanepack::cli
