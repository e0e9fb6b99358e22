// Host arrays give the same results whether the device shares them or copies them.
#include <sys/mman.h>

#include <numeric>

#include "engine_state.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

constexpr size_t page = host_array::alignment;
constexpr size_t page_items = page / sizeof(int);

/// A page of 0, 1, 2..., between two that cannot be touched.
class guarded_page {
 public:
  guarded_page()
      : mapped_(static_cast<char*>(
            mmap(nullptr, 3 * guard_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    protect(PROT_READ | PROT_WRITE);
    std::iota(data(), data() + page_items, 0);
  }
  ~guarded_page() { munmap(mapped_, 3 * guard_); }

  void protect(int access) { EXPECT_EQ(mprotect(mapped_ + guard_, guard_, access), 0); }
  int* data() const { return reinterpret_cast<int*>(mapped_ + guard_); }

 private:
  const size_t guard_ = sysconf(_SC_PAGESIZE);
  char* mapped_;
};

/// The parameter says whether the device is described as a discrete one.
class host_arrays : public testing::TestWithParam<bool> {
 protected:
  static const engine& discrete_engine() {
    static const auto* const made = new engine(engine_with());
    made->detail_state().described.shares_memory = false;
    return *made;
  }

  const engine& e = GetParam() ? discrete_engine() : default_engine();
  const type& item = type_of<int>();
};

TEST_P(host_arrays, an_input_may_lie_anywhere_in_read_only_memory) {
  guarded_page items;
  items.protect(PROT_READ);
  for (const auto& [first, size] :
       {std::pair<size_t, size_t>{0, page_items}, {0, 2}, {4, 300}, {page_items - 6, 6}}) {
    const auto input = host_array::input(e, items.data() + first, item, size);
    EXPECT_FALSE(GetParam() && input.is_shared());
    std::vector<int> kept(size);
    const auto output = host_array::output(e, kept);
    kept.resize(copy_if(e, input, output, "x & 1").count());
    output.collect(kept.size());
    std::vector<int> wanted = odd_below(size);
    for (int& odd : wanted) odd += static_cast<int>(first);
    EXPECT_EQ(kept, wanted) << size << " from " << first;
  }
}

TEST_P(host_arrays, the_neighbours_of_an_output_may_change_meanwhile) {
  const std::vector<int> items = iota(200);
  const guarded_page room;
  int* const first = room.data() + 4;
  const auto output = host_array::output(e, first, item, 100);
  first[-1] = first[100] = -1;
  copy_if(e, host_array::input(e, items), output, "x & 1");
  output.collect();
  EXPECT_EQ(std::vector<int>(first, first + 100), odd_below(200));
  EXPECT_EQ(first[-1], -1);
  EXPECT_EQ(first[100], -1);
}

TEST_P(host_arrays, items_are_filtered_in_place) {
  std::vector<int> items = iota(301);
  const auto lent = host_array::in_place(e, items);
  const auto count = copy_if(e, lent, lent, "x & 1").count();
  lent.collect(count);
  EXPECT_EQ(std::vector<int>(items.data(), items.data() + count), odd_below(301));
}

TEST_P(host_arrays, two_may_share_a_page_or_overlap) {
  const guarded_page items;
  const auto input = host_array::input(e, items.data(), item, 100);
  for (const size_t first : {200, 100, 50}) {
    const auto table = host_array::input(e, items.data() + first, item, 100);
    const auto sum = operation::plus().of(expression("t[i] - x").with("t", table.items()));
    EXPECT_EQ(reduce(e, input, 0, sum).as<int>(), 100 * first);
  }
}

TEST_P(host_arrays, empty_ones_are_allowed) {
  std::vector<int> none;
  const auto output = host_array::output(e, none);
  EXPECT_EQ(copy_if(e, host_array::input(e, none), output, "x & 1").count(), 0U);
  output.collect();
}

TEST_P(host_arrays, misuse_is_refused) {
  std::vector<int> items(4);
  EXPECT_THROW(host_array::input(e, nullptr, item, 1), error);
  EXPECT_THROW(host_array::input(e, items.data(), item, std::uint64_t{1} << 62), error);
  EXPECT_THROW(host_array::input(e, items).collect(), error);
  EXPECT_THROW(host_array::output(e, items).collect(5), error);
  const auto input = host_array::input(e, items);
  EXPECT_THROW(copy_if(e, input, input, "x & 1"), error);
}

INSTANTIATE_TEST_SUITE_P(, host_arrays, testing::Bool(),
                         [](const auto& info) { return info.param ? "discrete" : "as_it_is"; });

// Both steps break the rules of use, so as to see that there is no copy in between.
TEST(shared_memory, nothing_is_copied_in_or_out) {
  const engine& e = default_engine();
  const guarded_page items;
  const guarded_page room;
  const auto input = host_array::input(e, items.data() + 4, type_of<int>(), 3);
  const auto output = host_array::output(e, room.data(), type_of<int>(), 16);
  if (e.detail_state().described.kind != "cpu" && !input.is_shared()) {
    GTEST_SKIP() << "the device is discrete";
  }
  EXPECT_TRUE(input.is_shared() && output.is_shared());
  items.data()[4] = 77;
  EXPECT_EQ(copy_if(e, input, output, "x & 1").count(), 2U);
  EXPECT_EQ(std::vector<int>(room.data(), room.data() + 2), (std::vector<int>{77, 5}));
}

}  // namespace
}  // namespace lanepack::test
