// The device under test, and programs built on it.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "call/engine_state.hpp"
#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "device/trial.hpp"
#include "lanepack/engine.hpp"
#include "support/scope.hpp"
#include "support/targets.hpp"

namespace lanepack::detail {

/// The files in kernels/.
const source_files& test_kernels();

/// Never destroyed, since drivers may be gone by exit.
inline const engine& test_engine() {
  static const auto* shared = new engine();
  return *shared;
}

inline const description& test_device() { return test_engine().detail_state().described; }

inline const engine& header_engine() {
  static const auto* shared = new engine(test::for_the_header(test_engine()));
  return *shared;
}

inline std::vector<target> test_targets(unsigned width = 0) {
  std::vector<target> targets;
  for (const target& candidate :
       test::expected_of(test_engine(), candidate_targets(test_device()))) {
    if (width == 0 || candidate.width == width) targets.push_back(candidate);
  }
  return targets;
}

#if __GNUC__ >= 13  // It takes what `program` returns for a reference to an argument.
#pragma GCC diagnostic ignored "-Wdangling-reference"
#endif

/// Builds each file once for each set of options.
inline const trial& program(const char* file, const std::string& options) {
  static auto* built = new std::map<std::string, trial>;
  const engine& owner = test_engine();
  return built
      ->try_emplace(file + options, loader_api(), owner.context(), owner.device(),
                    expand_includes(file, test_kernels().at(file)), options + " -Werror")
      .first->second;
}

inline const trial& program(const char* file, const target& chosen,
                            const std::string& options = {}) {
  return program(file, build_options(test_device(), chosen) + " " + options);
}

/// False where the driver is known to get such a work-group wrong, and authors do not get `chosen`.
inline bool can_run(const target& chosen, const shape& group) {
  return group.items() % chosen.width == 0 || !needs_whole_uniform_subgroups(test_device(), chosen);
}

}  // namespace lanepack::detail
