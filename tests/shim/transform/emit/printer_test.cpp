#include "transform/emit/printer.hpp"

#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using printer_test = ir_test;

TEST_F(printer_test, prints_any_module_as_it_stands) {
  Function& kernel = from_ir(R"(
    define void @k(ptr addrspace(3) %p, i32 %n) {
    start:
      br label %loop
    loop:
      %a = phi i32 [%n, %start], [%b, %loop]
      %b = phi i32 [0, %start], [%a, %loop]
      store volatile i32 %a, ptr addrspace(3) %p
      br label %loop
    })");
  EXPECT_EQ(print(*kernel.getParent()),
            R"(typedef uint lp_cpu_memory_uint __attribute__((may_alias, aligned(1)));
LP_CPU_PART void k(lp_cpu_pointer v3, uint v0) {
uint v1;
uint v2;
b0:;
{ const uint p0 = v0; const uint p1 = ((uint)0); v1 = p0; v2 = p1; goto b1; }
b1:;
*(volatile global lp_cpu_memory_uint*)v3 = v1;
{ const uint p0 = v2; const uint p1 = v1; v1 = p0; v2 = p1; goto b1; }
}
)");
}

TEST_F(printer_test, refuses_at_its_line_what_the_driver_would_not_know) {
  Function& kernel = flat("int missing(void);\nkernel void k(global int* p) {\n*p = missing(); }");
  EXPECT_EQ(refusal_from([&] { print(*kernel.getParent()); }),
            "source:3: error: the function 'missing' is not defined\n");
}

}  // namespace
}  // namespace lanepack::detail::transform
