#include "shim/transform/ir_fixture.hpp"
#include "transform/ir/loops.hpp"

namespace lanepack::detail::transform {
namespace {

using arrange_test = ir_test;

/// The marks in their order, with brackets round each loop, and "!" if that has several ways in.
std::string marks_of(Function& kernel) {
  const loop_nest nest(kernel);
  std::string text;
  for (unsigned place = 0; place < nest.blocks.size(); ++place) {
    if (const loop_span* loop = nest.starting_at(place)) text += loop->has_one_entry ? "(" : "!(";
    for (Instruction& each : *nest.blocks[place]) {
      if (calls(each, "mark")) text += std::to_string(number_in(cast<CallInst>(&each), 0));
    }
    if (nest.ending_at(place) != nullptr) text += ")";
  }
  return text;
}

TEST_F(arrange_test, blocks_follow_the_flow_and_then_the_source) {
  const std::pair<const char*, const char*> cases[] = {
      {"if (M(1)) M(2); else M(3); M(4);", "1234"},
      {"if (M(1)) goto cold; back: M(3); return; cold: M(2); goto back;", "123"},
      {"while (M(1)) { if (M(2)) { M(3); break; } M(4); } M(5);", "(1234)5"},
      {"while (M(1)) { if (M(2)) goto cold; back: M(4); } M(5); return; cold: M(3); goto back;",
       "(1234)5"},
      {"if (M(1)) goto second; first: M(2); second: if (M(3)) goto first; M(4);", "1!(23)4"},
      {"while (atomic_xchg(out, 1)) M(1); M(2); barrier(0); M(3);", "(12)3"}};
  for (const auto& [body, outline] : cases) {
    Function& kernel =
        flat(std::string("#define M mark\nint mark(int);\nkernel void k(global int* out) {") +
             body + "}");
    arrange(kernel);
    EXPECT_EQ(marks_of(kernel), outline) << body;
    EXPECT_FALSE(verifyModule(*kernel.getParent(), &errs())) << body;
  }
}

}  // namespace
}  // namespace lanepack::detail::transform
