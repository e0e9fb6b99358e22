#include "variant/chooser.hpp"

#include <algorithm>
#include <charconv>

#include "environment.hpp"
#include "variant/shape_table.hpp"

namespace lanepack::detail {

chooser::chooser(cl_context context, cl_device_id device, const description& described,
                 variant forced)
    : context_(context), device_(device), described_(described), forced_(std::move(forced)) {
  if (forced_.backend.empty()) forced_.backend = environment("LANEPACK_BACKEND");
  const std::string width = environment("LANEPACK_WIDTH");
  if (forced_.width == 0 && !width.empty()) {
    const char* end = width.data() + width.size();
    if (std::from_chars(width.data(), end, forced_.width).ptr != end || forced_.width == 0) {
      throw error("LANEPACK_WIDTH is '" + width + "', not a width such as 8, 16 or 32");
    }
  }
}

std::vector<target> chooser::candidates() const {
  std::vector<target> all;
  if (described_.kind == "cpu") {
    const unsigned tuned = find_shape(described_.kind, "vector", {}).width;
    all.push_back({"vector", tuned});
    for (const unsigned width : {32, 16, 8}) {
      if (width != tuned) all.push_back({"vector", width});
    }
  }
  for (const target& subgroups : candidate_targets(described_)) all.push_back(subgroups);
  return all;
}

probe_result chooser::probed(const target& candidate) {
  // Vectors are OpenCL C 1.2, which no driver needs to be asked about.
  if (candidate.backend == "vector") return {true, {}};
  const std::lock_guard lock(mutex_);
  const std::pair key(candidate.backend, candidate.width);
  auto known = probes_.find(key);
  if (known == probes_.end()) {
    known =
        probes_.emplace(key, probe(loader_api(), context_, device_, described_, candidate)).first;
  }
  return known->second;
}

std::vector<variant> chooser::passing() {
  std::vector<variant> passed;
  for (const target& candidate : candidates()) {
    if (probed(candidate).passed) passed.push_back({candidate.backend, candidate.width});
  }
  return passed;
}

const variant& chooser::best() {
  const std::lock_guard lock(mutex_);
  if (!best_) best_ = choose();
  return *best_;
}

variant chooser::choose() {
  const bool is_forced = !forced_.backend.empty() || forced_.width != 0;
  std::string failures;
  for (const target& candidate : candidates()) {
    if (!forced_.backend.empty() && forced_.backend != candidate.backend) continue;
    if (forced_.width != 0 && forced_.width != candidate.width) continue;
    variant chosen{candidate.backend, candidate.width};
    const probe_result result = probed(candidate);
    if (result.passed) {
      chosen.reason = is_forced ? "forced"
                      : chosen.backend == "vector"
                          ? "on a CPU, vector lanes outrun work-items"
                          : "the most direct back end that passed the probe";
      return chosen;
    }
    failures += "\n  " + to_string(chosen) + " failed the probe: " + result.reason;
  }

  std::string wanted = forced_.backend.empty() ? "any back end" : "'" + forced_.backend + "'";
  if (forced_.width != 0) wanted += " at width " + std::to_string(forced_.width);
  std::string runnable;
  for (const variant& other : passing()) runnable += " " + to_string(other);
  throw error(described_.name + " cannot run " + wanted +
              (runnable.empty() ? "" : "; it can run" + runnable) + failures);
}

}  // namespace lanepack::detail
