// copy_if on every variant, type, shape and instruction set.
#include "call/engine_state.hpp"
#include "support/structs.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

/// Items of random bits, NaNs among them, whose lowest bit says whether they are kept.
template <class T>
property keeps_marked(const std::string& predicate, size_t skew = 0) {
  return [=](trial& t) {
    const auto items = t.make([&](size_t k) {
      T item = t.random_bits<T>();
      auto* low = reinterpret_cast<unsigned char*>(&item);
      *low = (*low & 0xfe) | (t.keeps(k) ? 1 : 0);
      return item;
    });
    const auto input = t.input(items, skew);
    const auto output = t.in_place() ? input : t.output<T>(skew);
    const auto expected = t.kept(items);
    EXPECT_EQ(t.ran(copy_if(t.on(), input, output, predicate)).count(), expected.size());
    EXPECT_TRUE(output.holds(expected));
  };
}

TEST(copy_if, is_stable_on_every_variant) { check_every_variant(keeps_marked<cl_uint>("x & 1")); }

TEST(copy_if, moves_integers_of_every_size) {
  check_sampled(keeps_marked<cl_uchar>("x & 1"));
  check_sampled(keeps_marked<cl_short>("x & 1"));
  check_sampled(keeps_marked<cl_long>("x & 1"));
  if (test_scope() != scope::full) return;
  check_sampled(keeps_marked<cl_char>("x & 1"));
  check_sampled(keeps_marked<cl_ushort>("x & 1"));
  check_sampled(keeps_marked<cl_int>("x & 1"));
  check_sampled(keeps_marked<cl_ulong>("x & 1"));
}

TEST(copy_if, changes_no_bit_of_a_float) {
  check_sampled(keeps_marked<float>("as_uint(x) & 1"));
  check_sampled(keeps_marked<bfloat16>("as_uint(x) & 0x10000"));
  if (default_engine().detail_state().described.fp64)
    check_sampled(keeps_marked<double>("as_ulong(x) & 1"));
}

TEST(copy_if, sees_every_half_as_its_float) {
  std::vector<half> all(1 << 16);
  std::vector<float> exact(all.size());
  for (size_t bits = 0; bits < all.size(); ++bits) {
    all[bits].bits = static_cast<std::uint16_t>(bits);
    const int exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<float>(bits & 1023);
    const float size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                       : exponent == 0 ? std::ldexp(fraction, -24)
                                       : std::ldexp(1024 + fraction, exponent - 25);
    exact[bits] = bits >> 15 != 0 ? -size : size;
  }
  const engine& e = default_engine();
  const device_array<half> input(e, all);
  const device_array<half> output(e, {}, all.size());
  const device_array<float> table(e, exact);
  const auto same = expression("isnan(x) ? isnan(exact[i]) : as_uint(x) == as_uint(exact[i])");
  EXPECT_EQ(copy_if(e, input, output, same.with("exact", table.items())).count(), all.size());
  EXPECT_TRUE(output.holds(all));
}

TEST(copy_if, moves_vectors_and_structs) {
  check_sampled(keeps_marked<cl_uint4>("x.x & 1"));
  check_sampled(keeps_marked<point>("x.id & 1"));
  if (test_scope() == scope::full) check_sampled(keeps_marked<cl_ulong16>("x.s0 & 1"));
}

TEST(copy_if, moves_items_of_256_bytes) { check_sampled(keeps_marked<record>("x.words[0] & 1")); }

TEST(copy_if, takes_items_at_any_byte) { check_sampled(keeps_marked<cl_uint>("x & 1", 1)); }

TEST(copy_if, takes_a_forced_shape) {
  const std::vector<variant> shapes{{"emulated", 8, 24, 2, 3, 5},
                                    {"emulated", 16, 32, 1, 5, 32},
                                    {"emulated", 32, 3, 8, 1, 1},
                                    {"", 0, 128, 4, 2, 64}};
  for (size_t k = 0; k < (test_scope() == scope::full ? shapes.size() : 1); ++k) {
    variant forced = shapes[k];
    if (forced.backend.empty()) forced.backend = all_variants().at(3).backend;
    check_on(engine_with(forced), keeps_marked<cl_uint>("x & 1"));
  }
}

TEST(copy_if, vectors_agree_on_every_instruction_set) {
  if (default_engine().detail_state().described.kind != "cpu")
    GTEST_SKIP() << "only CPUs have `vector`";
  const auto check = [](const char* options, unsigned width) {
    const engine limited = engine_with({"vector", width});
    limited.detail_state().programs.extra_options = options;
    check_on(limited, keeps_marked<cl_uint>("x & 1"));
    if (test_scope() == scope::tiny || (test_scope() != scope::full && *options != '\0')) return;
    check_on(limited, keeps_marked<cl_uchar>("x & 1"));
    check_on(limited, keeps_marked<cl_ushort>("x & 1"));
    check_on(limited, keeps_marked<cl_ulong>("x & 1"));
  };
  check("", 32);
  check(" -DLPK_NO_AVX512", 16);
  check(" -DLPK_NO_AVX2 -DLPK_NO_NEON", 32);
}

}  // namespace
}  // namespace lanepack::test
