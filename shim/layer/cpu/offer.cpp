// What a CPU gets.
#include "device/quirks.hpp"
#include "layer/cpu/hooks.hpp"
#include "transform/abi/ask.hpp"

namespace lanepack::detail::layer::cpu {

std::optional<offer> make_offer(const description& device) {
  if (!asked.transforms_cpus() || !runs_transformed_code(device)) return std::nullopt;
  offer made;
  if (!transform::obstacle().empty()) {
    made.status =
        "needs the compiler transform for that, and is left as it is: " + transform::obstacle();
    return made;
  }
  const device_profile* like = asked.like;
  made.transformed = true;
  made.declares_built_ins = parses_every_built_in(device);
  made.intel = asked.intel || (like != nullptr && like->is_intel());
  made.width = asked.width != 0  ? asked.width
               : like != nullptr ? like->narrowest
               : asked.intel     ? 8
                                 : 32;
  if (like != nullptr) made.max_work_group = like->max_work_group;
  made.status = "gets subgroups of " + std::to_string(made.width) + " lanes";
  for (const auto& [name, width] : asked.kernel_widths)
    made.status.append(", ").append(name).append(" of ").append(std::to_string(width));
  if (made.intel) made.status += ", with Intel's extensions";
  if (asked.checks != 0) made.status += ", checked under seed " + std::to_string(asked.seed);
  if (like != nullptr) made.status += "; it is really " + device.name;
  return made;
}

}  // namespace lanepack::detail::layer::cpu
