// More items than 32 bits can count.
#include "call/engine_state.hpp"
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

TEST(huge, generated_items_need_no_buffer) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  const engine e = engine_with();
  // Subgroups on a CPU take minutes over the full size.
  const bool slow = e.variant_for(type_of<cl_uchar>(), 1).backend != "vector" &&
                    e.detail_state().described.compute_capability == 0;
  const std::uint64_t size = std::uint64_t{1} << (slow ? 24 : 33);
  EXPECT_EQ(count_if(e, span::generated(type_of<cl_uchar>(), size, "i"), "x == 7").count(),
            size / 256);
  EXPECT_LT(e.statistics().scratch_bytes, size / 100);
}

TEST(huge, segments_repeats_and_bins_pass_2_to_the_32) {
  if (test_scope() != scope::full) GTEST_SKIP() << "takes 4 GiB; only in the full scope";
  const engine& e = default_engine();
  constexpr std::uint64_t size = (1ULL << 32) + 12345;
  const span ones = span::generated(type_of<cl_uchar>(), size, "1");
  const device_array<cl_ulong> offsets(e, {5, 5, 21, size - 1});
  const device_array<cl_ulong> totals(e, {}, 3);
  segmented_reduce(e, ones, segments::by_offsets(offsets), totals).wait();
  EXPECT_TRUE(totals.holds({0, 16, size - 22}));
  bincount(e, ones, totals).wait();
  EXPECT_TRUE(totals.holds({0, size, 0}));

  if (e.detail_state().described.max_allocation < size)
    GTEST_SKIP() << "the device cannot hold 4 GiB";
  const buffer memory = e.allocate(size);
  const span copies = span_of<cl_uchar>(memory);
  const device_array<cl_uchar> items(e, {7, 8, 9});
  const device_array<cl_ulong> counts(e, {3, size - 5, 2});
  EXPECT_EQ(repeat(e, items, counts, copies).count(), size);
  const device_array<cl_uchar> firsts(e, {}, 3);
  EXPECT_EQ(reduce_by_key(e, {copies, firsts}, {ones, totals}).count(), 3U);
  EXPECT_TRUE(firsts.holds({7, 8, 9}));
  EXPECT_TRUE(totals.holds({3, size - 5, 2}));
  take(e, copies, device_array<cl_long>(e, {-1, 1LL << 32, 0}), firsts).wait();
  EXPECT_TRUE(firsts.holds({9, 8, 7}));
}

TEST(huge, sorts_and_picks_past_2_to_the_32) {
  if (test_scope() != scope::full) GTEST_SKIP() << "takes 16 GiB; only in the full scope";
  const engine e = engine_with();
  constexpr std::uint64_t each = (1 << 16) + 1, size = each << 16;
  if (e.detail_state().described.max_allocation < 2 * size)
    GTEST_SKIP() << "the device cannot hold 8 GiB";
  const buffer memory = e.allocate(2 * size);
  const span keys = span_of<cl_ushort>(memory);
  // An odd multiplier gives every key equally often.
  sort(e, span::generated(type_of<cl_ushort>(), size, "i * 40503"), keys).wait();
  EXPECT_EQ(count_if(e, keys, expression("x == i / each").with("each", cl_ulong{each})).count(),
            size);
  EXPECT_LT(e.statistics().scratch_bytes, 2 * size * 105 / 100);

  const device_array<cl_ushort> items(e, {}, 2);
  const device_array<cl_ulong> indices(e, {}, 2);
  top_k(e, keys, 2, items, indices).wait();
  EXPECT_TRUE(indices.holds({size - each, size - each + 1}));
  kth_item(e, keys, size - 1, items, indices).wait();
  EXPECT_TRUE(indices.holds({size - 1, size - each + 1}));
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
