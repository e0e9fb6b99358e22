#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using order_test = ir_test;

TEST_F(order_test, lanes_meet_between_accesses_that_may_clash) {
  const std::pair<const char*, size_t> cases[] = {
      {"a[n] = 1; *out = a[0];", 1},
      {"*out = a[0]; a[n] = 1;", 1},
      {"*out = a[0] + a[n];", 0},
      {"a[n] = 1; *out = b[0];", 0},
      {"out[n] = 1; out[1] = out[0];", 0},
      {"((volatile global int*)out)[n] = 1; out[1] = *(volatile global int*)out;", 1},
      {"for (int k = 0; k < n; ++k) a[k] = 1;", 1},
      {"a[n] = 1; sub_group_barrier(0); *out = a[0];", 0},
      {"while (atomic_xchg(b, 1)) continue; a[0] += 1;", 0}};
  for (const auto& [body, added] : cases) {
    Function& kernel =
        flat(std::string("kernel void k(local int* a, local int* b, global int* out, int n) {") +
             body + "}");
    const size_t before = calls_in(kernel, "__lp_meet").size();
    order(kernel);
    EXPECT_EQ(calls_in(kernel, "__lp_meet").size() - before, added) << body;
    EXPECT_FALSE(verifyModule(*kernel.getParent(), &errs())) << body;
  }
}

}  // namespace
}  // namespace lanepack::detail::transform
