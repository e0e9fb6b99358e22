// How much of the test matrix to run, from LANEPACK_TEST_SCOPE.
#pragma once

#include "environment.hpp"

namespace lanepack::test {

enum class scope {
  tiny,    // Small inputs and few programs, for an interpreter such as Oclgrind.
  sample,  // A fixed pairwise sample. The default.
  full,    // Everything.
};

inline scope test_scope() {
  const std::string name = detail::environment("LANEPACK_TEST_SCOPE");
  return name == "tiny" ? scope::tiny : name == "full" ? scope::full : scope::sample;
}

}  // namespace lanepack::test
