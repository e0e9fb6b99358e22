// How much of the test matrix to run, from LANEPACK_TEST_SCOPE.
#pragma once

#include <algorithm>
#include <vector>

#include "base/system/environment.hpp"

namespace lanepack::test {

enum class scope {
  tiny,    // Small inputs and few programs, for an interpreter such as Oclgrind.
  narrow,  // The sample without subgroups of over 16 lanes, for a compiler that is slow at them.
  sample,  // A fixed pairwise sample. The default.
  full,    // Everything.
};

inline scope test_scope() {
  const std::string name = detail::environment("LANEPACK_TEST_SCOPE");
  return name == "tiny"     ? scope::tiny
         : name == "narrow" ? scope::narrow
         : name == "full"   ? scope::full
                            : scope::sample;
}

/// The targets or variants among `all` that large kernels are built for.
template <class Target>
std::vector<Target> in_scope(std::vector<Target> all) {
  const auto is_left_out = [](const Target& each) {
    return test_scope() == scope::narrow && each.backend != "vector" && each.width > 16;
  };
  all.erase(std::remove_if(all.begin(), all.end(), is_left_out), all.end());
  return all;
}

}  // namespace lanepack::test
