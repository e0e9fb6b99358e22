#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using flatten_test = ir_test;

TEST_F(flatten_test, leaves_only_kernels_with_their_calls_in_the_order_of_the_source) {
  Function& kernel = from_source(R"(void note(int);
    void helper(int n, int tag) { for (int k = 0; k < n; ++k) note(tag); note(tag + 1); }
    kernel void k(int n) { if (n > 5) helper(n, 10); else note(20); helper(n, 30); })");
  EXPECT_EQ(flatten(*kernel.getParent()), std::vector{&kernel});
  EXPECT_TRUE(kernel.getParent()->getFunction("helper")->isDeclaration());
  std::vector<std::uint64_t> tags;
  for (const CallInst* call : calls_in(kernel, "note")) tags.push_back(number_in(call, 0));
  EXPECT_EQ(tags, (std::vector<std::uint64_t>{10, 11, 20, 30, 31}));
}

TEST_F(flatten_test, a_helper_keeps_its_lines_and_a_built_in_takes_its_caller_s) {
  Function& kernel = flat("void helper(void) {\n barrier(0); }\nkernel void k(void) { helper(); }");
  EXPECT_EQ(place_of(*calls_in(kernel, "__lp_meet").at(0)).text(), "source:2");
  EXPECT_EQ(place_of(kernel).text(), "source:3");
}

/// A kernel whose helpers reach `leaf` 2^13 times.
std::string tree_of(const std::string& leaf) {
  std::string source = "int f0(int x) { return " + leaf + "; }\n";
  for (int k = 1; k <= 13; ++k) {
    const std::string below = "f" + std::to_string(k - 1);
    source.append("int f").append(std::to_string(k)).append("(int x) { return ");
    source.append(below).append("(").append(below).append("(x)); }\n");
  }
  return source + "kernel void k(global int* p) { *p = f13(*p); }";
}

TEST_F(flatten_test, a_huge_helper_stays_apart) {
  Function& kernel = flat(tree_of("x * x + 1"));
  EXPECT_LT(kernel.getInstructionCount(), 100U);
  EXPECT_FALSE(calls_in(kernel, "__lp_helper_").at(0)->getCalledFunction()->isDeclaration());
}

TEST_F(flatten_test, a_helper_that_knows_its_lane_does_not) {
  EXPECT_EQ(calls_in(flat(tree_of("x * x + get_sub_group_local_id()")), "__lp_helper_").size(), 0U);
}

TEST_F(flatten_test, refuses_recursion) {
  EXPECT_EQ(refusal_from([&] { flat("void f(void) { f(); }\nkernel void k(void) { f(); }"); }),
            "source:1: error: OpenCL C has no recursion, as in 'f'\n");
  forget();
}

}  // namespace
}  // namespace lanepack::detail::transform
