#include "transform/widen/shapes.hpp"

#include "shim/transform/widen/fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using shapes_test = wide_test;

TEST_F(shapes_test, values_are_uniform_strided_indexed_or_varying) {
  const std::pair<const char*, const char*> cases[] = {
      {"mark(in[n] * 3);", "uniform"},
      {"mark(sub_group_reduce_add(lane) + sub_group_broadcast(in[lane], n));", "uniform"},
      {"mark((uint)(n * 8 + lane) / 8);", "uniform"},
      {"mark(n - 2 * lane);", "stride -2"},
      {"mark((uint)(n + lane) / 8);", "varying"},
      {"mark(n + 4 * in[lane]);", "scale 4"},
      {"mark(sub_group_scan_inclusive_add(n));", "varying"},
      {"mark(atomic_inc(out));", "varying"},
      {"for (int k = lane; k < n; k += 8) mark(k);", "stride 1"},
      {"for (int k = 0; k < n; k += lane) mark(k);", "varying"},
      {"int k = 0; if (n) k = in[0]; mark(k);", "uniform"},
      {"int k = 0; if (lane) k = in[0]; mark(k);", "varying"},
      {"if (lane) { int k = 0; if (n) k = in[0]; mark(k); }", "uniform"},
      {"for (int k = 0; k < lane; ++k) mark(k);", "uniform"},
      {"int k = 0; while (k < lane) ++k; mark(k);", "varying"},
      {"int k = 0; while (k < n) { if (lane) out[0] = 1; ++k; } mark(k);", "uniform"},
      {"int k = 0; if (lane) goto b; a: ++k; b: if (k < n) goto a; mark(k);", "varying"}};
  for (const auto& [body, expected] : cases) {
    Function& kernel = closed(body);
    const Value* marked = calls_in(kernel, "mark").at(0)->getArgOperand(0);
    const shape own = shapes(kernel, 8).of(marked);
    EXPECT_EQ(own.is_uniform()      ? "uniform"
              : own.term == marked  ? "varying"
              : own.term != nullptr ? "scale " + std::to_string(own.scale)
                                    : "stride " + std::to_string(own.stride),
              expected)
        << body;
  }
}

TEST_F(shapes_test, a_value_leaves_its_loop_through_a_keepsake_and_a_wait_has_a_pause) {
  Function& kernel =
      closed("int k = 0; while (k < lane) ++k; barrier(0); while (atomic_or(out, k)) continue;");
  EXPECT_EQ(count_of<FreezeInst>(kernel), 1U);
  EXPECT_EQ(count_of<ReturnInst>(kernel), 1U);
  EXPECT_EQ(calls_in(kernel, "__lp_pause").size(), 1U);
}

}  // namespace
}  // namespace lanepack::detail::transform
