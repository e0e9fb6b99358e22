#include "layer/intel/settings.hpp"

#include <array>
#include <cstdlib>

#include "base/system/environment.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail::layer::intel {
namespace {

/// The revisions are those that were sold. The compiler works round faults of earlier ones.
constexpr std::array<simulated_gpu, 3> simulated_gpus{{
    {"skl", simulator::family::gen9, "Gen9", "skl", "1x3x8", "6"},
    {"tgllp", simulator::family::gen12, "Gen12", "tgllp", "1x6x16", "1"},
    {"dg2", simulator::family::xe_hpg, "Xe-HPG", "acm-g10", "8x4x16", "8"},
}};

}  // namespace

const simulated_gpu& gpu_named(const std::string& target) {
  std::string known;
  for (const simulated_gpu& each : simulated_gpus) {
    if (each.target == target) return each;
    known.append(" ").append(each.target);
  }
  throw error("--simulate knows no GPU '" + target + "'; it knows:" + known);
}

simulation read_simulation() {
  simulation read{&gpu_named(environment(target_variable))};
  const std::string width = environment(forced_width_variable);
  if (width == "8" || width == "16" || width == "32") {
    read.width = std::stoul(width);
  } else if (!width.empty()) {
    throw error(std::string(read.gpu->target) + " has widths 8, 16 and 32, not " + width);
  }
  if (const std::string seed = environment(schedule_variable); !seed.empty())
    read.how.seed = std::strtoul(seed.c_str(), nullptr, 10);
  if (const auto most = std::strtoull(environment(most_instructions_variable).c_str(), nullptr, 10))
    read.how.most_instructions = most;
  return read;
}

}  // namespace lanepack::detail::layer::intel
