#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using schedule_test = ir_test;

TEST_F(schedule_test, subgroups_take_turns_only_at_barriers_and_in_loops_that_may_wait) {
  const std::tuple<const char*, size_t, size_t> cases[] = {
      {"while (n--) sub_group_barrier(0);", 0, 0},
      {"barrier(0); *out = 1; barrier(0);", 2, 0},
      {"while (atomic_or(out, 0)) continue;", 0, 1}};
  for (const auto& [body, barriers, yields] : cases) {
    Function& function = flat(std::string("kernel void k(global int* out, int n) {") + body + "}");
    Module& module = *function.getParent();
    kernel facts;
    facts.width = 8;
    cut(function);
    facts.frame_bytes = make_frames(function, facts.width);
    loop_over_lanes(function, facts.width);
    schedule(function, facts);

    EXPECT_EQ(facts.together, barriers + yields != 0) << body;
    Function& turns = *module.getFunction("__lp_group_k");
    EXPECT_EQ(turns.arg_size(), 6U);
    EXPECT_EQ(calls_in(turns, "__lp_block").size(), barriers) << body;
    EXPECT_EQ(calls_in(turns, "__lp_yield").size(), yields) << body;
    const auto* resume = cast<SwitchInst>(calls_in(turns, "__lp_resume").at(0)->user_back());
    EXPECT_EQ(resume->getNumCases(), barriers + yields) << body;
    for (const char* primitive : {"__lp_stretch", "__lp_frame", "__lp_locals", "__lp_variables"})
      EXPECT_TRUE(module.getFunction(primitive)->use_empty()) << primitive;
    EXPECT_FALSE(verifyModule(module, &errs())) << body;
  }
}

}  // namespace
}  // namespace lanepack::detail::transform
