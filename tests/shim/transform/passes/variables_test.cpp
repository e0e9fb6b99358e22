#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using variables_test = ir_test;

TEST_F(variables_test, variables_become_aligned_offsets_and_constants_stay) {
  Function& kernel = from_ir(R"(
    @bytes = addrspace(3) global [3 x i8] undef, align 1
    @words = addrspace(3) global [4 x i32] undef, align 16
    @unused = addrspace(3) global [99 x i32] undef
    @flag = addrspace(1) global i8 1, align 1
    @count = addrspace(1) global i16 770, align 2
    @table = addrspace(2) constant i16 5
    define void @k(ptr %out) {
      store i8 0, ptr addrspace(3) @bytes
      store i32 0, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @words, i64 2)
      store <2 x i64> <i64 1, i64 ptrtoint (ptr addrspace(1) @flag to i64)>, ptr %out
      %five = load i16, ptr addrspace(2) @table
      store i16 %five, ptr addrspace(1) @count
      ret void
    })");
  variable_buffer shared;
  EXPECT_EQ(place_variables(kernel, shared), 32U);
  EXPECT_EQ(shared.contents, std::string("\1\0\2\3", 4));
  for (GlobalVariable& each : kernel.getParent()->globals()) {
    each.removeDeadConstantUsers();
    EXPECT_EQ(each.use_empty(), each.getName() != "table") << each.getName().str();
  }
}

TEST_F(variables_test, a_phi_has_one_address_for_all_ways_from_a_block) {
  Function& kernel = from_ir(R"(
    @word = addrspace(3) global i32 undef
    define ptr addrspace(3) @k(i32 %n) {
    start:
      switch i32 %n, label %end [i32 1, label %end]
    end:
      %chosen = phi ptr addrspace(3) [@word, %start], [@word, %start]
      ret ptr addrspace(3) %chosen
    })");
  variable_buffer shared;
  EXPECT_EQ(place_variables(kernel, shared), 4U);
  EXPECT_EQ(calls_in(kernel, "__lp_locals").size(), 1U);
}

}  // namespace
}  // namespace lanepack::detail::transform
