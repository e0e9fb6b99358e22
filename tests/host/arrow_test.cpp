// Arrow's filter from C++. Python's tests hold each layout to pyarrow's reading of it.

#include "lanepack/arrow.hpp"

#include <algorithm>
#include <random>

#include "arrow/bits.hpp"
#include "call/engine_state.hpp"
#include "lanepack/arrow_abi.hpp"
#include "support/scope.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

std::vector<bool> random_flags(std::mt19937& random, size_t size, double share) {
  std::vector<bool> flags(size);
  for (size_t k = 0; k < size; ++k) flags[k] = std::bernoulli_distribution(share)(random);
  return flags;
}

/// The bits around them are set, and no byte is to spare.
std::vector<std::uint8_t> bitmap_of(const std::vector<bool>& flags, size_t first = 0) {
  std::vector<std::uint8_t> bytes((first + flags.size() + 7) / 8, 0xff);
  for (size_t k = 0; k < flags.size(); ++k) {
    if (!flags[k]) bytes[(first + k) / 8] ^= 1U << (first + k) % 8;
  }
  return bytes;
}

bool bit_in(const void* bytes, size_t k) {
  return (static_cast<const std::uint8_t*>(bytes)[k / 8] >> k % 8 & 1) != 0;
}

template <class Item>
std::vector<Item> buffer_items(const arrow_chunk& chunk, size_t k, size_t size) {
  const auto* const first = static_cast<const Item*>(chunk.buffers.at(k));
  return {first, first + size};
}

/// A column of `width` bytes a row, in chunks of `chunk` rows that share its buffers.
void check_arrow_items(const engine& owner, size_t width, size_t rows, size_t chunk, double share) {
  SCOPED_TRACE(testing::Message() << rows << " rows of " << width << " in chunks of " << chunk
                                  << ", keeping " << share);
  std::mt19937 random(width + rows);
  std::vector<std::uint8_t> items(rows * width);
  for (auto& each : items) each = random();
  const auto keep = random_flags(random, rows, share);
  const auto valid = random_flags(random, rows, 0.9);
  const auto validity = bitmap_of(valid);
  arrow_column column{{"w:" + std::to_string(width)}, {}};
  for (size_t first = 0; first < rows; first += chunk) {
    column.chunks.push_back({static_cast<std::int64_t>(std::min(chunk, rows - first)),
                             -1,
                             static_cast<std::int64_t>(first),
                             {validity.data(), items.data()}});
  }

  std::vector<std::uint8_t> expected, found;
  std::vector<bool> expected_valid, found_valid;
  for (size_t row = 0; row < rows; ++row) {
    if (!keep[row]) continue;
    expected.insert(expected.end(), items.data() + row * width, items.data() + (row + 1) * width);
    expected_valid.push_back(valid[row]);
  }
  std::int64_t nulls = 0;
  for (const arrow_chunk& made : filter_arrow(owner, column, bitmap_of(keep, 3).data(), 3).chunks) {
    const auto bytes = buffer_items<std::uint8_t>(made, 1, made.length * width);
    found.insert(found.end(), bytes.begin(), bytes.end());
    for (std::int64_t row = 0; row < made.length; ++row)
      found_valid.push_back(made.null_count == 0 || bit_in(made.buffers[0], row));
    nulls += made.null_count;
  }
  EXPECT_TRUE(found == expected);
  EXPECT_TRUE(found_valid == expected_valid);
  EXPECT_EQ(nulls, std::count(expected_valid.begin(), expected_valid.end(), false));
}

TEST(arrow_filter, moves_items_of_any_width_on_the_host) {
  const engine owner = engine_with();
  for (const size_t width : {1, 2, 3, 4, 8, 16, 33}) {
    for (const double share : {0.0, 0.02, 0.5, 0.98, 1.0}) {
      for (const size_t chunk : {1, 64, 129, 1000})
        check_arrow_items(owner, width, 1000, chunk, share);
    }
  }
  EXPECT_EQ(owner.statistics().programs_built, 0);
}

TEST(arrow_filter, shares_many_chunks_among_threads) {
  check_arrow_items(default_engine(), 1, 100'000, 7, 0.5);
}

TEST(arrow_filter, gives_long_chunks_to_the_device) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "the device gets only long chunks";
  for (const bool shares_memory : {true, false}) {
    const engine owner = engine_with();
    owner.detail_state().described.shares_memory &= shares_memory;
    for (const size_t width : {8, 12}) check_arrow_items(owner, width, 400'001, 200'001, 0.9);
    EXPECT_GT(owner.statistics().programs_built, 0);
  }
}

TEST(arrow_filter, moves_on_the_host_what_no_buffer_of_the_device_holds) {
  const engine owner = engine_with();
  owner.detail_state().described.max_allocation = 1 << 20;
  check_arrow_items(owner, 64, 100'000, 100'000, 0.9);
  EXPECT_EQ(owner.statistics().programs_built, 0);
}

TEST(arrow_filter, packs_bits_with_and_without_the_instruction) {
  std::mt19937 random(5);
  for (const auto pack : {detail::arrow::pack_bits, detail::arrow::pack_bits_by_table}) {
    for (const size_t size : {0, 1, 7, 56, 63, 64, 65, 127, 128, 129, 1000}) {
      for (const double share : {0.0, 0.1, 0.5, 1.0}) {
        const size_t first = random() % 16;
        const auto flags = random_flags(random, size, 0.7);
        const auto keep = random_flags(random, size, share);
        std::vector<std::uint64_t> words(size / 64 + 2);
        const auto set = pack({bitmap_of(flags, first).data(), first, size},
                              {bitmap_of(keep, 5).data(), 5, size}, words.data());
        std::uint64_t at = 0, expected = 0;
        for (size_t k = 0; k < size; ++k) {
          if (!keep[k]) continue;
          EXPECT_EQ(bit_in(words.data(), at++), flags[k]);
          expected += flags[k] ? 1 : 0;
        }
        EXPECT_EQ(set, expected);
        EXPECT_EQ(count_bits(words.data(), words.size()), expected);
      }
    }
  }
}

/// Four rows of a number and a text.
struct arrow_tables : testing::Test {
  const int numbers[4] = {1, 2, 3, 4};
  int offsets[5] = {0, 1, 3, 3, 6};
  arrow_column table{{"+s", "", "", 0, {{"i", "n"}, {"u", "name"}}},
                     {{4,
                       0,
                       0,
                       {nullptr},
                       {{4, 0, 0, {nullptr, numbers}}, {4, 0, 0, {nullptr, offsets, "abbccc"}}}}}};
  const std::uint8_t holds = 0b1011, valid = 0b0110;
  // True, true, false, and then a true that is null.
  arrow_column keep{{"b"}, {{1, 0, 0, {nullptr, &holds}}, {3, 1, 1, {&valid, &holds}}}};

  void expect_refusal(const std::string& words) const {
    try {
      filter_arrow(default_engine(), table, keep);
      ADD_FAILURE() << "nothing was refused for " << words;
    } catch (const error& refusal) {
      EXPECT_NE(std::string(refusal.what()).find(words), std::string::npos) << refusal.what();
    }
  }
};

TEST_F(arrow_tables, pass_through_the_c_interface_and_drop_a_null) {
  ArrowArrayStream stream;
  export_arrow(table, &stream);
  const arrow_column kept = filter_arrow(default_engine(), import_arrow(&stream), keep);
  EXPECT_EQ(stream.release, nullptr);
  EXPECT_THROW(import_arrow(&stream), error);

  ArrowSchema schema;
  ArrowArray array;
  export_arrow(kept.field, &schema);
  export_arrow(kept.chunks.at(0), &array);
  const arrow_column read = import_arrow(&schema, &array);
  EXPECT_EQ(read.field.children.at(1).name, "name");
  ASSERT_EQ(read.rows(), 2);
  const auto& columns = read.chunks[0].children;
  EXPECT_EQ(buffer_items<int>(columns.at(0), 1, 2), (std::vector{1, 2}));
  EXPECT_EQ(buffer_items<int>(columns.at(1), 1, 3), (std::vector{0, 1, 3}));
  EXPECT_EQ(buffer_items<char>(columns.at(1), 2, 3), (std::vector{'a', 'b', 'b'}));
}

TEST_F(arrow_tables, hold_only_what_the_result_shares) {
  auto& columns = table.chunks[0].children;
  table.field.children[0].dictionary = {table.field.children[1]};
  columns[0].dictionary = {columns[1]};
  const std::weak_ptr dictionary = columns[0].dictionary[0].owner = std::make_shared<int>();
  const std::weak_ptr texts = columns[1].owner = std::make_shared<int>();
  ArrowArray array;
  export_arrow(filter_arrow(default_engine(), table, keep).chunks[0], &array);
  table = {};
  EXPECT_TRUE(texts.expired());
  EXPECT_FALSE(dictionary.expired());
  array.release(&array);
  EXPECT_TRUE(dictionary.expired());
}

TEST_F(arrow_tables, are_refused_by_name_where_they_are_malformed) {
  offsets[1] = 5;
  expect_refusal("column 'name' are out of order");
  table.chunks[0].children[1].buffers.pop_back();
  expect_refusal("'name' of Arrow's format 'u' has too few buffers");
  table.chunks[0].children[0].offset = -1;
  expect_refusal("negative");
  table.chunks[0].children[0] = {3, 0, 0, {nullptr, numbers}};
  expect_refusal("too few rows");
  table.chunks[0].children.pop_back();
  expect_refusal("other children");
  for (const auto& [format, words] : {std::pair{"w:", "lacks its size"},
                                      {"+l", "needs one child"},
                                      {"+r", "needs two children"},
                                      {"x", "'n' of Arrow's format 'x' is unknown"}}) {
    table.field.children[0].format = format;
    expect_refusal(words);
  }
  keep.chunks.pop_back();
  expect_refusal("the filter has 1 rows, and the table 4");
  keep.field.format = "c";
  expect_refusal("holds bools");
}

}  // namespace
}  // namespace lanepack::test
