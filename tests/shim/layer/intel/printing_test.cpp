// printf in kernels.
#include <set>

#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

std::string printed_by(const char* name, size_t items = 1) {
  const buffer in = upload(words{42});
  const auto kernel = kernel_in("prints.cl", name);
  set_argument(kernel, 0, in);
  testing::internal::CaptureStdout();
  const cl_int status = try_launch(kernel, items);
  std::string text = testing::internal::GetCapturedStdout();
  EXPECT_OK(status);
  return text;
}

TEST(printing, has_every_conversion) {
  EXPECT_EQ(printed_by("scalars"),
            "-42    42|42   |0002a 0X2A 052 +42 %\n"
            "-42 214 -42 65494 -180388626432 2a00000000\n"
            "10.500000 4.2e+04 5.25   -42.00 0x1p+0\n"
            "*  z [text] [tru   ] []\n"
            "a\ttab, a \"quote\" \\n and no value\n");
}

TEST(printing, has_vectors) {
  EXPECT_EQ(printed_by("vectors"),
            "42,-42 42,1,65535 0x2a,0x1,0x2,0x3\n"
            "-42,1099511627776 42.0,0.5,-2.0 42\n"
            "42,42,42,42,42,42,42,42,7,7,7,7,7,7,7,7\n");
}

TEST(printing, keeps_each_work_items_line_whole) {
  std::istringstream text(printed_by("lines", 1000));
  std::multiset<std::string> lines, expected;
  for (std::string line; std::getline(text, line);) lines.insert(line);
  for (int k = 0; k < 1000; ++k) expected.insert("item " + std::to_string(100'042 + k).substr(1));
  EXPECT_EQ(lines, expected);
}

TEST(printing, says_when_the_buffer_is_full) {
  testing::internal::CaptureStderr();
  EXPECT_GT(printed_by("lines", 1 << 19).size(), 200'000U * 11);
  EXPECT_HAS(testing::internal::GetCapturedStderr(), "some of printf's output is lost");
}

}  // namespace
}  // namespace lanepack::detail
