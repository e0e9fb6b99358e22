#include "lanepack/tune.hpp"
#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

TEST(timing, of_widths_is_refused) {
  try {
    compare_widths(engine(), "", [](const subgroup_program&) { return kernel_trial{}; });
    ADD_FAILURE() << "it timed the simulator";
  } catch (const error& refusal) {
    EXPECT_HAS(refusal.what(), "only simulates");
  }
}

}  // namespace
}  // namespace lanepack::detail
