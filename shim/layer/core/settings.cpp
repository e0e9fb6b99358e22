#include "layer/core/settings.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/system/environment.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail::layer {
namespace {

/// 0 if the variable is not set.
unsigned one_of(std::initializer_list<unsigned> allowed, const char* variable,
                const std::string& rule) {
  const std::string text = environment(variable);
  for (const unsigned value : allowed) {
    if (text == std::to_string(value)) return value;
  }
  if (text.empty() || text == "0") return 0;
  throw error(rule + ", not " + text);
}

bool flag(const char* variable) {
  return one_of({1}, variable, std::string(variable) + " is 0 or 1") == 1;
}

const device_profile* read_profile() {
  const std::string target = environment(like_variable);
  std::string known;
  for (const device_profile& each : device_profiles) {
    if (each.target == target) return &each;
    known.append(" ").append(each.target);
  }
  if (target.empty()) return nullptr;
  throw error("--like knows no GPU '" + target + "'; it knows:" + known);
}

}  // namespace

settings read_settings() {
  settings read;
  read.width =
      one_of({1, 8, 16, 32, 64}, width_variable, "the layer's width is 1, 8, 16, 32 or 64");
  read.intel = flag(intel_variable);
  read.like = read_profile();
  read.checks = one_of({1, 2}, check_variable, std::string(check_variable) + " is 0, 1 or 2");
  read.lockstep = read.checks == 0 || flag(lockstep_variable);
  read.seed = std::strtoul(environment(seed_variable).c_str(), nullptr, 10);

  if (read.width == 1 && read.intel) {
    throw error(
        "--width 1 does not go with --intel: programs that see Intel's extensions count on 8 "
        "lanes");
  }
  if (read.width == 1 && read.checks != 0) throw error("--width 1 does not go with --check");
  if (const device_profile* like = read.like) {
    const std::string target(like->target);
    if (read.width != 0 && (read.width < like->narrowest || read.width > like->widest))
      throw error(target + " has no subgroups of width " + std::to_string(read.width));
    if (read.intel && !like->is_intel()) throw error("--intel does not go with --like " + target);
  }
  return read;
}

}  // namespace lanepack::detail::layer
