// More items than 32 bits can count.
#include "engine_state.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

/// `size` bytes of `fill`, the last of which is `last`; null if the device cannot hold them.
buffer bytes_ending_in(std::uint64_t size, cl_uchar fill, cl_uchar last) {
  const engine& e = default_engine();
  if (test_scope() == scope::tiny || e.detail_state().described.max_allocation < size) return {};
  buffer made = e.allocate(size);
  const std::vector<cl_uchar> block(size_t{1} << 26, fill);
  for (std::uint64_t at = 0; at < size; at += block.size()) {
    e.write(span_of<cl_uchar>(made).subspan(at, std::min<std::uint64_t>(block.size(), size - at)),
            block.data());
  }
  e.write(span_of<cl_uchar>(made).subspan(size - 1), &last);
  return made;
}

TEST(huge, finds_the_index_past_2_to_the_31) {
  const engine& e = default_engine();
  const buffer bytes = bytes_ending_in((1ULL << 31) + 1, 0, 1);
  if (bytes.get() == nullptr) GTEST_SKIP() << "the device cannot hold 2 GiB in one buffer";
  const device_array<cl_ulong> index(e, {}, 1);
  EXPECT_EQ(indices_if(e, span_of<cl_uchar>(bytes), index, "x").count(), 1U);
  EXPECT_TRUE(index.holds({1ULL << 31}));
}

TEST(huge, counts_copies_and_folds_past_2_to_the_32) {
  if (test_scope() != scope::full) GTEST_SKIP() << "takes 8 GiB; only in the full scope";
  const engine& e = default_engine();
  constexpr std::uint64_t size = (1ULL << 32) + 12345;
  const buffer ones = bytes_ending_in(size, 1, 2);
  if (ones.get() == nullptr) GTEST_SKIP() << "the device cannot hold 4 GiB in one buffer";
  const buffer other = e.allocate(size);
  const span input = span_of<cl_uchar>(ones);
  const span output = span_of<cl_uchar>(other);

  EXPECT_EQ(reduce(e, input, cl_ulong{0}).as<cl_ulong>(), size + 1);
  EXPECT_EQ(arg_max(e, input).index(), size - 1);

  const device_array<cl_uchar> firsts(e, {}, 2);
  const device_array<cl_ulong> lengths(e, {}, 2);
  EXPECT_EQ(run_length_encode(e, input, firsts, lengths).count(), 2U);
  EXPECT_TRUE(lengths.holds({size - 1, 1}));

  // The scan leaves each byte's own index, modulo 256. Dropping the first 3 then shifts that.
  exclusive_scan(e, input, output);
  const auto shifted_by = [](int shift) {
    return expression("x == (uchar)(i + shift)").with("shift", shift);
  };
  EXPECT_EQ(count_if(e, output, shifted_by(0)).count(), size);
  EXPECT_EQ(copy_if(e, output, input, "i >= 3").count(), size - 3);
  EXPECT_EQ(count_if(e, input.first(size - 3), shifted_by(3)).count(), size - 3);
  EXPECT_EQ(e.download<cl_uchar>(input.subspan(size - 4, 1))[0], (size - 1) % 256);
}

}  // namespace
}  // namespace lanepack::test
