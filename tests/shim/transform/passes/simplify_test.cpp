#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using simplify_test = ir_test;

TEST_F(simplify_test, a_branch_on_the_width_is_decided) {
  Function& kernel = from_ir(R"(
    declare i32 @__lp_width()
    declare i32 @__lp_checks()
    declare void @note(i32)
    define void @k() {
      %kept = alloca i32
      %checks = call i32 @__lp_checks()
      store i32 %checks, ptr %kept
      %width = call i32 @__lp_width()
      %is_wide = icmp ugt i32 %width, 8
      br i1 %is_wide, label %wide, label %narrow
    wide:
      %again = load i32, ptr %kept
      call void @note(i32 %again)
      ret void
    narrow:
      call void @note(i32 7)
      ret void
    })");
  fix_checks(*kernel.getParent(), 2);
  specialise(kernel, 16);
  EXPECT_EQ(kernel.getInstructionCount(), 2U);
  EXPECT_EQ(number_in(calls_in(kernel, "note").at(0), 0), 2U);
}

}  // namespace
}  // namespace lanepack::detail::transform
