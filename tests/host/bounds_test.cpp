// Reads outside tables, lengths past their bounds, and what a call that fails leaves behind.
#include <climits>

#include "expression/table_ranges.hpp"
#include "support/algorithms.hpp"
#include "support/refusal.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

#define EXPECT_INVALID(statement, words)           \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, \
                      refusal<invalid_data>([&] { (void)(statement); }))

class bounds : public testing::Test {
 protected:
  const engine& e = default_engine();
  const size_t size = test_scope() == scope::tiny ? 301 : 150001;
  const device_array<int> four{e, {10, 11, 12, 13}};
};

TEST_F(bounds, an_index_outside_a_table_is_reported_by_name) {
  for (const expression& text : {expression("t[x] > 0"), expression::verbatim("t[x] > 0")}) {
    const auto count = [&](int index, size_t entries) {
      const device_array<int> items(e, {0, index, 0});
      return count_if(e, items, text.with("t", four.items().first(entries))).count();
    };
    EXPECT_EQ(count(3, 4), 3U);
    for (const int index : {4, INT_MAX, -1, INT_MIN}) {
      EXPECT_INVALID(count(index, 4),
                     "the predicate 't[x] > 0' reads outside the table 't', which has 4 entries");
    }
    EXPECT_INVALID(count(0, 0), "which has 0 entries");
    EXPECT_INVALID(count_if(e, four, text.with("t", span_of<int>(nullptr))).wait(), "0 entries");
  }
}

TEST_F(bounds, an_index_of_i_is_checked_where_only_the_device_knows_the_items) {
  const device_array<int> items(e, iota(size)), output(e, {}, size);
  const device_array<cl_ulong> offsets(e, {0, size});
  const auto entry = expression("t[i]").with("t", four.items().first(1));
  EXPECT_INVALID(transform_if(e, items, output, entry, "x != 1").count(), "which has 1 entry");
  EXPECT_INVALID(
      segmented_reduce(e, items, segments::by_offsets(offsets), output, operation::plus().of(entry))
          .wait(),
      "which has 1 entry");
  EXPECT_INVALID(count_if(e, items, entry), "reads past the end");
}

/// One way to read, its value where `x` is `last`, and the first `x` that is out on each side.
struct spelling {
  const char* text;
  cl_long last;
  cl_long value;
  cl_long before = -1;
  const char* table = "t";
};

TEST_F(bounds, every_way_to_read_a_table_is_checked) {
  const std::vector<spelling> all{{"t[x]", 3, 13},
                                  {"x[t]", 3, 13},
                                  {"t[(uint)x]", 3, 13},
                                  {"t[(char)x]", 3, 13},
                                  {"(t)[0, x]", 3, 13},
                                  {"*(t + x)", 3, 13},
                                  {"*(1 + t + x - 2)", 4, 13, 0},
                                  {"(t + 3)[x - 1]", 1, 13, -3},
                                  {"*(t - x)", 0, 10, -4},
                                  {"(&t[4])[x - 4]", 3, 13},
                                  {"t[t[x] - 10]", 3, 13},
                                  {"(x < 2 ? u + 1 : t)[x]", 3, 13, 9},
                                  {"(x < 9 ? u + 1 : t)[x]", 0, 11, -2, "u"},
                                  {"((global const int*)t)[x]", 3, 13},
                                  {"((global const uchar*)(t + 1))[x]", 11, 0, -5},
                                  {"vload2(x, t).y", 1, 13},
                                  {"vload3(0, t + x).z", 1, 13},
                                  {"vload2(1, &t[x]).x", 0, 12, -3},
                                  {"as_int(vload_half(x, h)) != 0", 7, 0, -1, "h"},
                                  {"r[x].id", 1, 12, -1, "r"},
                                  {"(r + x)->id", 1, 12, -1, "r"},
                                  {"r[1].parts[x]", 1, 0, -1, "r"},
                                  {"first(&t[4] - 4) + t[x]", 3, 23},
                                  {"x > 3 || x < 0 ? *none : t[x]", 3, 13, -1, "none"}};
  std::string text;
  for (size_t k = 0; k < all.size(); ++k)
    text += "way == " + std::to_string(k) + " ? (" + all[k].text + ") : ";
  const span& t = four.items();
  const type row("row", 8, "typedef struct { int id; short parts[2]; } row;");
  const device_array<cl_long> output(e, {}, 1);
  const auto read = [&](size_t way, cl_long x) {
    const auto made = expression(text + "0")
                          .with("way", cl_ulong{way})
                          .with("t", t)
                          .with("u", t.first(2))
                          .with("none", t.first(0))
                          .with("h", span(t.memory(), type_of<half>(), t.byte_offset(), 8))
                          .with("r", span(t.memory(), row, t.byte_offset(), 2))
                          .with_source("int first(global const int* p) { return *p; }");
    transform_if(e, device_array<cl_long>(e, std::vector{x}), output, made, "1").wait();
    return e.download<cl_long>(output)[0];
  };
  for (size_t k = 0; k < all.size(); ++k) {
    SCOPED_TRACE(all[k].text);
    EXPECT_EQ(read(k, all[k].last), all[k].value);
    const std::string named = std::string("table '") + all[k].table + "'";
    EXPECT_INVALID(read(k, all[k].last + 1), named);
    EXPECT_INVALID(read(k, all[k].before), named);
    // In bytes, this wraps to 0.
    if (std::string(all[k].text).find(")x]") == std::string::npos) {
      EXPECT_INVALID(read(k, cl_long{1} << 62), "reads outside");
    }
  }
}

TEST_F(bounds, a_text_that_only_the_compiler_can_follow_is_checked) {
  const auto keep = expression("AS(unsigned int, t[x]) > 11")
                        .with("t", four)
                        .with_source("#define AS(type, value) (type)(value)");
  EXPECT_EQ(count_if(e, device_array<int>(e, iota(4)), keep).count(), 2U);
  EXPECT_INVALID(count_if(e, device_array<int>(e, iota(5)), keep).count(), "table 't'");
  EXPECT_REFUSED(count_if(e, four, expression("AS(unsigned int, *(t + x))").with("t", four)),
                 "write each as t[k]");
}

TEST_F(bounds, guards_hold) {
  const device_array<int> items(e, iota(size));
  const auto keep = expression("(i < n && t[i] > 11) + (x > 3 ? 0 : t[x] == 10)").with("t", four);
  EXPECT_EQ(count_if(e, items, keep.with("n", 4)).count(), 3U);
  EXPECT_INVALID(count_if(e, items, keep.with("n", 5)).count(), "table 't'");
}

TEST_F(bounds, only_what_the_host_can_bound_goes_unchecked) {
  const auto is_checked = [&](const char* text, std::uint64_t count, const char* item = "int") {
    const auto source = expression(text).with("t", four).with("n", 4).with("m", -1);
    return detail::tables_to_check(source, type(item), {"x"}, {{0, count}})[0] == '1';
  };
  for (const auto& [text, most] :
       std::vector<std::pair<const char*, std::uint64_t>>{{"t[i]", 4},
                                                          {"t[2 * i + 1]", 2},
                                                          {"t[i / 3]", 12},
                                                          {"t[n - 1 - i]", 4},
                                                          {"((global int*)t)[i]", 4},
                                                          {"i > 0 && t[i - 1]", 5},
                                                          {"i == 0 ? 0 : t[i - 1]", 5}}) {
    EXPECT_FALSE(is_checked(text, most)) << text;
    EXPECT_TRUE(is_checked(text, most + 1)) << text;
  }
  for (const char* text : {"t[3]", "t[i % n]", "t[x & 3]", "i < n && t[i]", "n <= i || t[i]",
                           "x && 3 >= i ? t[i] : 0", "f(t)", "x.t[x]"})
    EXPECT_FALSE(is_checked(text, 100)) << text;
  for (const char* text :
       {"t[4]", "t[x]", "t[x % n]", "t[x & m]", "t[i % m]", "i <= n && t[i]", "i < m && t[i]",
        "i < n || t[i]", "t[i] && i < n", "(x || i < n) && t[i]", "i < n ? 0 : t[i]",
        "(i < n) & t[i]", "t[i - 1 & 4]", "*t", "vload2(0, t)", "(&t[0])[i]", "t[0].m[i]",
        "t[65536 * 65536 / 2147483647]"})
    EXPECT_TRUE(is_checked(text, 100)) << text;
  EXPECT_FALSE(is_checked("t[x / 64]", 100, "uchar"));
  EXPECT_TRUE(is_checked("t[x / 64]", 100, "char"));
  EXPECT_TRUE(is_checked("any(i < n && x > t[i])", 100, "int2"));
}

TEST_F(bounds, only_a_call_in_place_that_can_fail_keeps_a_copy) {
  const engine own = engine_with();
  const device_array<int> items(own, std::vector<int>(1 << 14)), output(own, {}, 1 << 14);
  const auto scratch_after = [&](const span& target, const char* keep) {
    copy_if(own, items, target, expression(keep).with("t", four)).wait();
    return own.statistics().scratch_bytes;
  };
  const std::uint64_t usual = scratch_after(output, "t[x] > 0");
  // Some devices pass the input through scratch.
  const std::uint64_t in_place = scratch_after(items, "x == 0");
  EXPECT_LT(usual, items.items().size_bytes());
  EXPECT_EQ(scratch_after(items, "t[x & 3] > 0"), in_place);
  EXPECT_GE(scratch_after(items, "t[x] > 0"), in_place + items.items().size_bytes());
}

TEST_F(bounds, calls_of_several_steps_leave_their_input_in_place) {
  std::vector<int> given = iota(size / 20 * 20);
  for (int& item : given) item = item * 7 % 4;
  given[given.size() - 20] = 4;
  const device_array<int> items(e, given), other(e, iota(given.size()));
  const device_array<cl_ulong> offsets(e, {0, 9, given.size()});
  const auto entry = expression("t[x]").with("t", four),
             odd = expression("t[x] & 1").with("t", four);
  const span each_20th =
      span::generated(type_of<int>(), given.size() / 20,
                      expression("i + 1 == n ? 4 : i & 1").with("n", cl_ulong{given.size() / 20}));
  const auto by_entry = ordering::ascending().by(type_of<int>(), entry);
  const span looked_up = items.items().transformed(type_of<int>(), entry);
  const device_array<int> apart(e, {}, given.size());
  const std::vector<std::function<pending()>> attempts{
      [&] { return remove_if(e, items, odd); },
      [&] { return stable_partition(e, items, items, odd); },
      [&] {
        return copy_if(e, {{other, other}, {looked_up, items}}, filter::stencil(other, "x & 1"));
      },
      [&] { return copy_rows_if(e, items, items, 20, filter::stencil(each_20th, odd)); },
      [&] {
        return segmented_copy_if(e, {items, items}, {offsets, offsets}, odd);
      },
      [&] {
        return sort_by_key(e, {items, items}, {other, other}, by_entry);
      },
      [&] {
        const span failing =
            span::generated(type_of<int>(), given.size(), expression("t[i % 5]").with("t", four));
        return sort_by_key(e, {items, items}, {failing, apart});
      }};
  for (size_t k = 0; k < attempts.size(); ++k) {
    EXPECT_INVALID(attempts[k]().wait(), "table 't'") << k;
    EXPECT_TRUE(items.holds(given)) << k;
    EXPECT_TRUE(other.holds(iota(given.size()))) << k;
    EXPECT_TRUE(offsets.holds({0, 9, given.size()})) << k;
  }
}

TEST_F(bounds, long_rows_are_all_put_back_if_the_last_fails) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too long for an interpreter";
  std::vector<int> given = iota((1 << 20) + 9);
  for (int& item : given) item %= 4;
  given.back() = 4;
  const device_array<int> items(e, given), other(e, iota(given.size()));
  const auto order = ordering::ascending().by(type_of<int>(), expression("t[x]").with("t", four));
  EXPECT_INVALID(
      segmented_sort_by_key(e, {items, items}, {other, other}, segments::of_length(1 << 20), order)
          .wait(),
      "table 't'");
  EXPECT_TRUE(items.holds(given));
  EXPECT_TRUE(other.holds(iota(given.size())));
}

TEST_F(bounds, bad_offsets_leave_the_input_in_place) {
  std::vector<int> given = iota(size);
  std::reverse(given.begin(), given.end());
  const device_array<int> items(e, given);
  const int end = static_cast<int>(size);
  for (const std::vector<int>& edges :
       {std::vector{0, 9, 5, end}, {0, 9, end + 1}, {-1, 9, end}, {0, end, 9}}) {
    const device_array<int> offsets(e, edges);
    const auto parts = segments::by_offsets(offsets);
    EXPECT_INVALID(segmented_copy_if(e, {items, items}, {offsets, offsets}, "x & 1").wait(),
                   "offsets");
    EXPECT_INVALID(segmented_inclusive_scan(e, items, parts, items).wait(), "offsets");
    EXPECT_INVALID(segmented_sort(e, items, parts, items).wait(), "offsets");
    EXPECT_TRUE(items.holds(given));
    EXPECT_TRUE(offsets.holds(edges));
  }
}

TEST_F(bounds, every_algorithm_reports_a_length_past_its_input) {
  constexpr size_t room = 256;
  const device_array<int> input(e, iota(room)), output(e, iota(room)), other(e, {}, room);
  const device_array<cl_uchar> flags(e, std::vector<cl_uchar>(room, 1));
  const device_array<cl_ulong> numbers(e, {}, room), length(e, std::vector<cl_ulong>{1 << 14});
  const auto all = every_algorithm();
  for (size_t k = 0; k < all.size(); ++k) {
    // Those that are one plain selection share all but their kernel's switches.
    if (test_scope() != scope::full && k > 0 && k < 15 && k != 4 && k != 5) continue;
    const pending done =
        all[k].second(call(e).length_from(length), {input, input, output, other, flags, numbers});
    EXPECT_INVALID(done.wait(), "the length on the device is 16384, and the input has room for")
        << all[k].first;
  }
}

TEST_F(bounds, a_length_past_the_input_leaves_it_in_place) {
  std::vector<int> given = iota(size);
  std::reverse(given.begin(), given.end());
  const device_array<int> items(e, given), counts(e, {}, size);
  const device_array<int> offsets(e, {0, 9, 20});
  const device_array<cl_ulong> length(e, std::vector<cl_ulong>{size + 1});
  const call on = call(e).length_from(length);
  EXPECT_INVALID(copy_if(on, items, items, "x & 1").count(), "the length");
  EXPECT_INVALID(inclusive_scan(on, items, items).wait(), "the length");
  EXPECT_INVALID(sort(on, items, items).wait(), "the length");
  EXPECT_INVALID(sorted_unique(on, items, items, counts).wait(), "the length");
  EXPECT_INVALID(argsort(on, items, counts).wait(), "the length");
  EXPECT_INVALID(segmented_copy_if(on, {items, items}, {offsets, offsets}, "x & 1").wait(),
                 "the length");
  EXPECT_TRUE(items.holds(given));
  EXPECT_TRUE(offsets.holds({0, 9, 20}));
}

TEST_F(bounds, the_last_call_of_a_pipeline_hears_of_a_fault_in_the_first) {
  const device_array<int> items(e, iota(size)), kept(e, {}, size), little(e, {}, 10);
  const device_array<cl_ulong> count(e, std::vector<cl_ulong>{0});
  const call first = call(e).result_to(count), last = call(e).length_from(count);
  const auto finish = [&](const span& part) {
    copy_if(last.result_to(count), part, part, "x & 1");
    return count_if(last, part, "x & 1").count();
  };
  copy_if(first, items, kept, expression("t[x] & 1").with("t", four));
  EXPECT_INVALID(finish(kept), "as a call that fails leaves it");
  EXPECT_TRUE(count.holds({~cl_ulong{0}}));

  copy_if(first, items, little, "x & 1");
  EXPECT_INVALID(count_if(last, little, "x & 1").count(), "its output may have been too small");
  EXPECT_INVALID(finish(little), "as a call that fails leaves it");

  copy_if(first, items, kept, "x & 1");
  EXPECT_EQ(finish(kept), size / 2);
}

}  // namespace
}  // namespace lanepack::test
