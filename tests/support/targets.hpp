// The back ends and widths that tests expect to work.
#pragma once

#include "call/engine_state.hpp"
#include "lanepack/engine.hpp"
#include "transform/abi/ask.hpp"

namespace lanepack::test {

/// Those of `claimed`, so that one which fails its probe fails a test and is not silently left out.
/// But where the compiler picks the width, only the probe can tell which that is.
inline std::vector<detail::target> expected_of(const engine& owner,
                                               const std::vector<detail::target>& claimed) {
  detail::engine_state& state = owner.detail_state();
  std::vector<detail::target> expected;
  for (const detail::target& each : claimed) {
    const bool is_guess = uses_built_ins(each) && state.described.pinnable_widths.empty();
    if (!is_guess || state.variants.probed(each).passed) expected.push_back(each);
  }
  return expected;
}

/// An engine on the same queue for `find_subgroup_target`, which names the emulation where lanepack
/// would not choose it.
inline engine for_the_header(const engine& owner) {
  return engine(owner.queue(), {owner.description().miscompiles_branches ? "emulated" : ""});
}

/// The same for `build_subgroup_program`, which needs that only without the transform.
inline engine for_programs(const engine& owner) {
  return detail::transform::obstacle().empty() ? engine(owner.queue()) : for_the_header(owner);
}

}  // namespace lanepack::test
