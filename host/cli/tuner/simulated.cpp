#include "tuner/simulated.hpp"

#include <fstream>
#include <list>

#include "base/temporary_folder.hpp"
#include "tuner/logged_child.hpp"
#include "tuner/messages.hpp"

namespace lanepack::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(sample_job, task, shape, options)

namespace {

std::string before_the_table(const std::string& log) {
  const size_t heading = log.find(" Counts are exact.");
  return heading == std::string::npos ? log : log.substr(0, log.rfind('\n', heading));
}

}  // namespace

std::vector<nlohmann::json> simulate_samples(const std::string& target,
                                             const std::vector<sample_job>& jobs) {
  const detail::temporary_folder scratch;
  const auto file = [&](size_t job, const char* extension) {
    return scratch / (std::to_string(job) + extension);
  };
  // What the user has chosen for their own device is not meant for this one.
  const std::vector<std::string> settings{
      "LANEPACK_DEVICE=", "LANEPACK_BACKEND=", "LANEPACK_WIDTH="};
  std::list<logged_child> running;
  for (size_t k = 0; k < jobs.size(); ++k) {
    running.emplace_back(
        std::vector<std::string>{own_program(), "run", "--simulate", target, "--profile",
                                 file(k, ".json").u8string(), "--", own_program(), "tune-sample",
                                 nlohmann::json(jobs[k]).dump()},
        settings, file(k, ".log"));
  }

  std::vector<nlohmann::json> results;
  for (logged_child& each : running) {
    const size_t k = results.size();
    if (const std::string failure = each.wait(); !failure.empty()) {
      throw error(to_string(jobs[k].shape) + " failed on the simulator (" + failure + "):\n" +
                  before_the_table(each.log()));
    }
    nlohmann::json& launches = results.emplace_back(nlohmann::json::array());
    for (nlohmann::json& launch : nlohmann::json::parse(std::ifstream(file(k, ".json")))) {
      if (launch["kernel"] != "probe") launches.push_back(std::move(launch));
    }
  }
  return results;
}

void serve_sample(const std::string& job) {
  be_expendable();
  const sample_job asked = nlohmann::json::parse(job);
  run_sample(engine(), asked.task, asked.shape, asked.options);
}

}  // namespace lanepack::cli
