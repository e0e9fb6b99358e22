#include "layer/core/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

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

std::map<std::string, unsigned> read_kernel_widths() {
  std::map<std::string, unsigned> widths;
  std::istringstream words(environment(kernel_widths_variable));
  for (std::string word; words >> word;) {
    const std::string name = word.substr(0, word.find('='));
    for (const unsigned width : {8, 16, 32, 64}) {
      if (word == name + "=" + std::to_string(width) && !name.empty()) widths.emplace(name, width);
    }
    if (word != name + "=" + std::to_string(widths[name]) || widths[name] == 0)
      throw error("a kernel has one width of 8, 16, 32 or 64, as in --width softmax=32; not " +
                  word);
  }
  return widths;
}

}  // namespace

settings read_settings() {
  settings read;
  read.width =
      one_of({1, 8, 16, 32, 64}, width_variable, "the layer's width is 1, 8, 16, 32 or 64");
  read.kernel_widths = read_kernel_widths();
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
  if (read.width == 1 && !read.kernel_widths.empty())
    throw error("--width 1 does not go with KERNEL=N");
  if (const device_profile* like = read.like) {
    const std::string target(like->target);
    const auto require_width = [&](unsigned width) {
      if (width != 0 && (width < like->narrowest || width > like->widest))
        throw error(target + " has no subgroups of width " + std::to_string(width));
    };
    require_width(read.width);
    for (const auto& each : read.kernel_widths) require_width(each.second);
    if (read.intel && !like->is_intel()) throw error("--intel does not go with --like " + target);
  }
  return read;
}

}  // namespace lanepack::detail::layer
