#include "shim/transform/widen/fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using widen_test = wide_test;

TEST_F(widen_test, an_address_s_shape_chooses_the_access) {
  struct expectation {
    const char* body;
    const char* call;
    size_t calls;
    size_t whole_vectors;
  };
  const expectation cases[] = {{"out[lane] = in[n + lane] + in[n];", "__lp_", 0, 2},
                               {"out[lane] = in[in[lane]];", "__lp_gather", 1, 2},
                               {"if (in[lane]) out[lane] = 1;", "__lp_store", 1, 1},
                               // Lanes mostly agree on this, so it has a copy without masks too.
                               {"if (lane < n) out[lane] = 1;", "__lp_store", 1, 1},
                               {"out[lane] = sub_group_any(in[lane]);", "__lp_ballot", 1, 2}};
  for (const auto& [body, call, count, whole_vectors] : cases) {
    Function& kernel = widened(body);
    EXPECT_EQ(calls_in(kernel, call).size(), count) << body;
    EXPECT_EQ(vector_accesses(kernel, 8), whole_vectors) << body;
    EXPECT_FALSE(verifyModule(*kernel.getParent(), &errs())) << body;
  }
  EXPECT_TRUE(remarks.empty());
}

TEST_F(widen_test, vectors_are_split_only_where_their_components_are_wanted) {
  const std::pair<const char*, bool> cases[] = {
      {"to[lane] = from[lane] * 3 + n;", false},
      {"int4 v = 0; for (int k = 0; k < n; ++k) v += from[lane + 8 * k]; to[lane] = v;", false},
      {"out[lane] = from[lane].x + from[lane].y;", true},
      {"to[lane] = from[2 * lane];", true}};
  for (const auto& [body, is_split] : cases) {
    Function& kernel = widened(
        std::string("global int4 *to = (global int4*)out, *from = (global int4*)in;") + body);
    const bool shuffles = any_of(instructions(kernel), [](Instruction& each) {
      return isa<ShuffleVectorInst>(each) && isa<LoadInst>(each.getOperand(0)) &&
             components_of(each.getOperand(0)->getType()) == 8;
    });
    EXPECT_EQ(shuffles, is_split) << body;
    EXPECT_FALSE(verifyModule(*kernel.getParent(), &errs())) << body;
  }
}

TEST_F(widen_test, only_a_kernel_that_cannot_tell_its_work_groups_is_regrouped) {
  const std::pair<const char*, bool> cases[] = {
      {"get_global_id(0) + get_global_size(0) + get_local_id(1)", true},
      {"get_local_id(0)", false},
      {"get_local_size(n)", false},
      {"get_group_id(0)", false},
      {"get_num_groups(0)", false},
      {"get_global_offset(0)", false},

      {"get_num_sub_groups()", false},
      {"lane", false}};
  for (const auto& [stored, regroups] : cases) {
    kernel facts;
    facts.width = 8;
    make_versions(with_body(std::string("*out = ") + stored + ";"), facts, remarks);
    EXPECT_EQ(facts.regroups, regroups) << stored;
  }
}

TEST_F(widen_test, a_store_at_a_rank_is_packed) {
  target.extensions.emplace_back("cl_khr_subgroup_ballot");
  Function& kernel = widened(
      "const uint4 kept = sub_group_ballot(in[lane]);"
      "if (in[lane]) out[n + sub_group_ballot_exclusive_scan(kept)] = lane;");
  EXPECT_EQ(calls_in(kernel, "__lp_pack").size(), 1U);
}

TEST_F(widen_test, where_lanes_may_be_missing_every_access_is_masked) {
  Function& kernel = widened("out[lane] = in[lane];", false);
  EXPECT_EQ(vector_accesses(kernel, 8), 0U);
  EXPECT_EQ(calls_in(kernel, "__lp_load").size() + calls_in(kernel, "__lp_store").size(), 2U);
}

TEST_F(widen_test, a_remark_names_only_what_runs_a_lane_at_a_time) {
  Function& kernel =
      widened("out[lane] = exp((float)lane) + atomic_inc(out);\nprintf(\"%d\", lane);");
  EXPECT_EQ(remarks,
            std::set<std::string>{"source:4: remark: lanes run one at a time for 'printf'"});
  EXPECT_EQ(components_of(calls_in(kernel, "exp").at(0)->getType()), 8U);
  EXPECT_EQ(calls_in(kernel, "atom").size(), 1U);
}

TEST_F(widen_test, a_frame_keeps_only_what_outlasts_a_barrier_and_is_dear_to_compute) {
  Function& function = with_body(
      "const int kept = in[lane] + in[lane + 8]; barrier(0); out[get_global_id(0)] = kept;");
  Module& module = *function.getParent();
  kernel facts;
  facts.width = 8;
  make_versions(function, facts, remarks);
  EXPECT_TRUE(facts.together);
  EXPECT_FALSE(facts.waits);
  EXPECT_EQ(facts.frame_bytes, frame_alignment);
  Function& whole = *module.getFunction("__lp_part_k_whole");
  EXPECT_EQ(count_if(instructions(whole),
                     [](Instruction& each) { return each.hasMetadata(typed_access); }),
            2);
  EXPECT_EQ(cast<SwitchInst>(calls_in(whole, "__lp_resume_turn").at(0)->user_back())->getNumCases(),
            2U);
}

TEST_F(widen_test, only_independent_work_items_get_a_version_that_runs_them_singly) {
  const std::pair<const char*, size_t> cases[] = {
      {"out[get_global_id(0)] = n;", 3},
      {"out[get_global_id(0)] = lane;", 2},
      {"barrier(0); out[get_global_id(0)] = n;", 2},
      {"((global int16*)out)[get_global_id(0)] += n;", 1}};
  for (const auto& [body, versions] : cases) {
    Function& function = with_body(body);
    Module& module = *function.getParent();
    kernel facts;
    facts.width = 8;
    make_versions(function, facts, remarks);
    EXPECT_EQ(calls_in(*module.getFunction("__lp_group_k"), "__lp_part").size(), versions) << body;
  }
}

TEST_F(widen_test, a_work_item_that_must_be_its_whole_group_runs_singly_though_it_waits) {
  Function& function = with_body("while (atomic_add(out + get_global_id(0), 0) != n) {}");
  Module& module = *function.getParent();
  kernel facts;
  facts.width = 8;
  facts.required_group = {1, 1, 1};
  make_versions(function, facts, remarks);
  EXPECT_TRUE(facts.waits);
  EXPECT_FALSE(facts.together || facts.regroups);
  EXPECT_EQ(calls_in(*module.getFunction("__lp_group_k"), "__lp_part").size(), 1U);
  EXPECT_NE(module.getFunction("__lp_part_k_single"), nullptr);
}

}  // namespace
}  // namespace lanepack::detail::transform
