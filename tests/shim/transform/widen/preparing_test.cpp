// The passes that come before `widen`.
#include "shim/transform/widen/fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using preparing_test = wide_test;

TEST_F(preparing_test, the_library_s_moves_become_instructions) {
  Function& kernel =
      with_body("const int4 v = vload4(lane, in); vstore3(shuffle(v, (uint4)n).xyz, any(v), out);");
  expose_library(kernel);
  EXPECT_EQ(count_of<CallInst>(kernel), calls_in(kernel, "__lp_lane").size());
  EXPECT_EQ(vector_accesses(kernel, 4), 1U);
  EXPECT_EQ(count_of<StoreInst>(kernel), 3U);
}

TEST_F(preparing_test, a_struct_that_is_only_copied_becomes_values) {
  Function& kernel = with_body(
      "typedef struct { int a, b; } pair; const pair p = ((global pair*)in)[lane];"
      "((global pair*)out)[lane] = p;");
  expand_copies(kernel);
  simplify(kernel);
  EXPECT_EQ(count_of<AllocaInst>(kernel) + calls_in(kernel, "llvm.mem").size(), 0U);
  EXPECT_EQ(vector_accesses(kernel, 2), 2U);
}

TEST_F(preparing_test, a_component_is_repeated_without_leaving_its_vector) {
  Function& kernel =
      with_body("const int4 v = *(global int4*)in; *(global int4*)out = v * (9 - v.w);");
  repeat_components(kernel);
  simplify(kernel);
  EXPECT_EQ(count_of<ExtractElementInst>(kernel), 0U);
  EXPECT_EQ(count_of<ShuffleVectorInst>(kernel), 1U);
}

TEST_F(preparing_test, a_loop_s_test_branches_on_each_side) {
  Function& kernel = with_body("while (n > 0 && in[n] > lane) --n; *out = n;");
  EXPECT_EQ(count_of<PHINode>(kernel), 2U);
  take_shortcuts(kernel);
  simplify(kernel);
  EXPECT_EQ(count_of<PHINode>(kernel), 1U);
}

TEST_F(preparing_test, short_loops_over_private_arrays_are_unrolled) {
  for (const auto& [count, arrays] : {std::pair{"8", 0U}, {"64", 1U}, {"n", 1U}}) {
    Function& kernel = with_body(std::string("int a[64]; for (int k = 0; k < ") + count +
                                 "; ++k) a[k] = in[k]; *out = a[5];");
    unroll(kernel, unrolling::for_arrays_and_shuffles);
    EXPECT_EQ(count_of<AllocaInst>(kernel), arrays) << count;
  }
}

TEST_F(preparing_test, arrays_are_interleaved_unless_their_address_escapes) {
  for (const bool together : {false, true}) {
    Function& kernel = with_body(
        "int a[10], b[20]; a[n] = lane; *out = a[lane]; frexp((float)n, b + n); out[1] = b[1];");
    layout frame;
    place_arrays(kernel, 8, together, frame);
    EXPECT_EQ(frame.bytes, together ? 8U * 120 : 0U);
    EXPECT_EQ(count_of<AllocaInst>(kernel), together ? 0U : 2U);
    EXPECT_EQ(count_if(instructions(kernel),
                       [](Instruction& each) { return each.hasMetadata(own_access); }),
              2);
  }
}

TEST_F(preparing_test, neighbouring_accesses_merge_unless_a_store_is_between) {
  const std::pair<const char*, size_t> cases[] = {
      {"const int k = in[lane]; *out = in[k + 1] + in[k];", 1},
      {"const int k = in[lane]; out[k] = 1; out[k + 1] = 2;", 1},
      {"const int k = in[lane]; *out = in[k + 1]; out[9] = in[k];", 0},
      {"const int k = in[lane]; out[k] = 1; out[k + 1] = in[0];", 0},
      {"const uint k = in[lane]; *out = in[k + 1] + in[k];", 0},
      {"*out = in[lane + 1] + in[lane];", 0}};
  for (const auto& [body, merged] : cases) {
    Function& kernel = closed(body);
    merge_neighbours(kernel, 8);
    EXPECT_EQ(vector_accesses(kernel, 2), merged) << body;
  }
}

TEST_F(preparing_test, lanes_that_part_only_to_compute_get_selects) {
  const std::pair<const char*, size_t> cases[] = {
      {"int a = n, b = 0; if (lane > n) a += 1; else b = a * 3; *out = a + b;", 2},
      {"uint a = lane; if (a % 2 == 0) a /= 2; *out = a;", 1},
      {"int a = n; if (n > 3) a += lane; *out = a;", 0},
      {"int a = n; if (lane > n) a = in[lane]; *out = a;", 0},
      {"int a = n; if (lane != 0) a /= lane; *out = a;", 0}};
  for (const auto& [body, selects] : cases) {
    Function& kernel = closed(body);
    make_selects(kernel, 8);
    EXPECT_EQ(count_of<SelectInst>(kernel), selects) << body;
    EXPECT_FALSE(verifyModule(*kernel.getParent(), &errs())) << body;
  }
}

TEST_F(preparing_test, a_range_for_each_work_item_is_not_worth_widening) {
  EXPECT_TRUE(is_worth_widening(closed("out[lane] = 3 * in[lane];"), 8));
  EXPECT_FALSE(is_worth_widening(
      closed("for (int k = 0; k < n; ++k) out[lane * n + k] = 3 * in[lane * n + k];"), 8));
}

}  // namespace
}  // namespace lanepack::detail::transform
