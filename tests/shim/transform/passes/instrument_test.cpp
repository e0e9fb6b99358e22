#include <llvm/Analysis/ValueTracking.h>

#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using instrument_test = ir_test;

TEST_F(instrument_test, each_site_names_its_line_and_kernel) {
  Function& kernel = flat("kernel void k(void) {\n sub_group_barrier(0);\n barrier(0); }");
  instrument(kernel);
  std::vector<std::string> places;
  for (const CallInst* site : calls_in(kernel, "__lp_meet")) {
    StringRef text;
    ASSERT_TRUE(getConstantStringInfo(site->getArgOperand(site_place), text));
    places.push_back(text.str());
  }
  EXPECT_EQ(places, (std::vector<std::string>{"source:2: in kernel k", "source:3: in kernel k"}));
}

}  // namespace
}  // namespace lanepack::detail::transform
