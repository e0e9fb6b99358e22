#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using cut_test = ir_test;

/// A word for each stretch: "site" or "code", then the length of its loop, and "y" if that yields.
std::string outline_of(Function& kernel) {
  std::string text;
  for (const stretch& each : stretches_of(kernel)) {
    text += each.site != nullptr ? " site" : " code";
    if (const auto length = number_in(each.mark, loop_length)) text += std::to_string(length);
    if (number_in(each.mark, loop_yields) != 0) text += "y";
  }
  return text.substr(1);
}

TEST_F(cut_test, stretches_start_at_sites_at_joins_and_at_loops_that_wait) {
  const std::pair<const char*, const char*> cases[] = {
      {"for (int k = 0; k < n; ++k) if (k % 3) out[k] = 1;", "code"},
      {"*out = 1; MEET; *out = 2;", "code site"},
      {"if (n) MEET; *out = 1;", "code site code"},
      {"while (n--) MEET;", "code code2 site"},
      {"for (;;) { MEET; if (n--) continue; MEET; break; }", "code code2 site site"},
      {"for (;;) { if (n--) { MEET; break; } MEET; } MEET;", "code code3 site site site"},
      {"while (atomic_or(out, 0)) continue;", "code code1y"},
      {"switch (n) { case 1: MEET; case 2: case 3: ++n; } *out = n;", "code site code code"}};
  for (const auto& [body, outline] : cases) {
    Function& kernel = flat(
        std::string("#define MEET sub_group_barrier(0)\nkernel void k(global int* out, int n) {") +
        body + "}");
    const size_t stores = count_of<StoreInst>(kernel);
    cut(kernel);
    EXPECT_EQ(outline_of(kernel), outline) << body;
    EXPECT_EQ(count_of<StoreInst>(kernel), stores) << body;
    for (const stretch& each : stretches_of(kernel)) {
      for (const BasicBlock* from : predecessors(each.blocks.front()))
        EXPECT_EQ(from->getTerminator()->getNumSuccessors(), 1U) << body;
    }
    EXPECT_FALSE(verifyModule(*kernel.getParent(), &errs())) << body;
  }
}

}  // namespace
}  // namespace lanepack::detail::transform
