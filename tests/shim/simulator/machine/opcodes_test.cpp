// What the compiler seldom emits. tests/shim/layer/intel has what it makes of OpenCL C.
#include <cfenv>

#include "shim/simulator/machine/trial.hpp"

namespace lanepack::simulator {
namespace {

/// Of an instruction whose sources are r10, r11 and r12, all with that type.
std::uint32_t result_of(const std::string& op, const char* type, std::vector<std::uint32_t> sources,
                        const std::string& first_modifier = "") {
  std::string code, line = "(W) " + op + " (1|M0) r20.0<1>:" + type;
  for (size_t k = 0; k < sources.size(); ++k) {
    const std::string name = "r1" + std::to_string(k) + ".0";
    code += "(W) mov (1|M0) " + name + "<1>:ud " + std::to_string(sources[k]) + ":ud\n";
    line.append(" ")
        .append(k == 0 ? first_modifier : "")
        .append(name)
        .append("<0;1,0>:")
        .append(type);
  }
  trial t;
  t.run(code + line +
        "\n(W) mov (1|M0) r4.0<1>:d 0:w\n(W) send.dc1 (1|M0) null r4 r20 0x40 0x02026E00");
  return t.out[0];
}

TEST(opcodes, on_bits) {
  EXPECT_EQ(result_of("bfe", "ud", {8, 4, 0x12345F78}), 0xF7U);
  EXPECT_EQ(result_of("bfe", "d", {8, 4, 0x12345F78}), 0xFFFFFFF7U);
  EXPECT_EQ(result_of("bfe", "d", {16, 28, 0x90000000}), 0xFFFFFFF9U);
  EXPECT_EQ(result_of("bfi1", "ud", {3, 4}), 0x70U);
  EXPECT_EQ(result_of("bfi2", "ud", {0xF0, 0x15, 0xAAA}), 0xA5AU);
  EXPECT_EQ(result_of("bfrev", "ud", {0x3}), 0xC0000000U);
  EXPECT_EQ(result_of("fbh", "ud", {0xFFFF0000}), 0U);
  EXPECT_EQ(result_of("fbh", "d", {0xFFFF0000}), 16U);
  EXPECT_EQ(result_of("fbl", "ud", {0}), ~0U);
  EXPECT_EQ(result_of("ror", "ud", {0x12345678, 8}), 0x78123456U);
  EXPECT_EQ(result_of("bfn.0xCA", "ud", {0x1234, 0xABCD, 0xFF00}), 0xAB34U);
}

TEST(opcodes, take_a_modified_source_at_its_true_value) {
  EXPECT_EQ(result_of("asr", "ud", {64, 4}, "-"), -4U);
  EXPECT_EQ(result_of("asr", "d", {0x80000000, 4}, "-"), 0x08000000U);
  EXPECT_EQ(result_of("asr", "d", {0x80000000, 4}, "(abs)"), 0x08000000U);
  EXPECT_EQ(result_of("asr", "ud", {0x80000000, 4}), 0x08000000U);
}

TEST(opcodes, on_numbers) {
  EXPECT_EQ(result_of("dp4a", "d", {100, 0x010203FF, 0x0101FE05}), 100U + 1 + 2 - 6 - 5);
  EXPECT_EQ(result_of("dp4a", "ud", {100, 0x010203FF, 0x0101FE05}), 100U + 1 + 2 + 762 + 1275);
  EXPECT_EQ(result_of("avg", "ud", {~0U, ~0U - 1}), ~0U);
  EXPECT_EQ(result_of("math.iqot", "d", {0x80000000, ~0U}), 0x80000000U);
  const auto bits = [](float x) { return bits_as<std::uint32_t>(x); };
  EXPECT_EQ(result_of("frc", "f", {bits(-1.25F)}), bits(0.75F));
  EXPECT_EQ(result_of("lrp", "f", {bits(0.25F), bits(8), bits(4)}), bits(5));
  // Until the kernel says otherwise in cr0, arithmetic flushes denormals. A move keeps them.
  EXPECT_EQ(result_of("add", "f", {1, 1}), 0U);
  EXPECT_EQ(result_of("mov", "f", {1}), 1U);
}

TEST(halves, all_come_back_from_a_double_and_those_between_round_by_the_mode) {
  for (std::uint16_t bits = 0; bits < 0x7C00; ++bits) {
    const double low = half{bits};
    const double high = bits == 0x7BFF ? 65536 : double(half{std::uint16_t(bits + 1)});
    ASSERT_EQ(low, bits < 1024 ? std::ldexp(bits, -24)
                               : std::ldexp(1024 + bits % 1024, bits / 1024 - 25));
    const volatile double middle = (low + high) / 2;
    ASSERT_EQ(half::from(low).bits, bits);
    ASSERT_EQ(half::from(-middle).bits, 0x8000 + bits + bits % 2);
    std::fesetround(FE_UPWARD);
    const volatile unsigned above = half::from(middle).bits, below = half::from(-middle).bits;
    std::fesetround(FE_TONEAREST);
    ASSERT_EQ(unsigned{above}, bits + 1U);
    ASSERT_EQ(unsigned{below}, 0x8000U + bits);
  }
  EXPECT_EQ(half::from(1e300).bits, 0x7C00);
  EXPECT_TRUE(std::isnan(double(half::from(NAN))));
  EXPECT_EQ(bfloat::from(-1.5).bits, 0xBFC0);
}

}  // namespace
}  // namespace lanepack::simulator
