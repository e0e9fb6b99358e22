#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using lanes_test = ir_test;

TEST_F(lanes_test, a_stretch_becomes_a_loop_after_its_site) {
  Function& kernel = flat(R"(kernel void k(global int* out, int unused) {
    if (get_sub_group_local_id() < 3) *out = sub_group_any(*out);
    barrier(0); })");
  cut(kernel);
  make_frames(kernel, 8);
  const size_t stretches = stretches_of(kernel).size();
  loop_over_lanes(kernel, 8);

  EXPECT_EQ(kernel.size(), 1U);
  EXPECT_EQ(calls_in(kernel, "__lp_stretch").size(), stretches);
  EXPECT_EQ(calls_in(kernel, "__lp_meet_work_group").size(), 1U);
  EXPECT_TRUE(kernel.getArg(1)->use_empty());
  EXPECT_TRUE(kernel.getParent()->getFunction("__lp_lane")->use_empty());
  const std::vector<CallInst*> parts = calls_in(kernel, "__lp_part");
  ASSERT_EQ(parts.size(), stretches);

  // Only the first stretch sends its lanes two ways, and counts those that take each.
  EXPECT_EQ(count_of<AllocaInst>(*parts[0]->getCalledFunction()), 2U);
  Function& voting = *parts[1]->getCalledFunction();
  EXPECT_EQ(count_of<AllocaInst>(voting), 0U);
  const CallInst* site = calls_in(voting, "__lp_meet_to_vote").at(0);
  const CallInst* pick = calls_in(voting, "__lp_pick").at(0);
  EXPECT_EQ(site->getParent(), &voting.front());
  EXPECT_EQ(cast<PHINode>(pick->getArgOperand(1))->getIncomingValueForBlock(&voting.front()),
            site->getArgOperand(site_lanes));
}

}  // namespace
}  // namespace lanepack::detail::transform
