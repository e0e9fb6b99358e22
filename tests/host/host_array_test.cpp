// Host arrays give the same results whether the device shares them or copies them.

#include <chrono>
#include <future>
#include <numeric>

#include "call/engine_state.hpp"
#include "support/system.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

constexpr size_t page = host_array::alignment;
constexpr size_t page_items = page / sizeof(int);

/// A page of 0, 1, 2..., between two that cannot be touched.
class guarded_page {
 public:
  guarded_page() : mapped_(map_pages(3 * guard_)) {
    protect(rights::write);
    std::iota(data(), data() + page_items, 0);
  }
  ~guarded_page() { unmap_pages(mapped_, 3 * guard_); }

  void protect(rights given) { EXPECT_TRUE(protect_pages(mapped_ + guard_, guard_, given)); }
  int* data() const { return reinterpret_cast<int*>(mapped_ + guard_); }

 private:
  const size_t guard_ = page_bytes();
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
  items.protect(rights::read);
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

/// A discrete device whose chunks are so small that a few thousand items are staged.
class staged_copies : public testing::Test {
 protected:
  static constexpr size_t chunk_items = 256;

  static engine staging_engine(size_t chunk_bytes) {
    engine made = engine_with();
    made.detail_state().described.shares_memory = false;
    if (chunk_bytes != 0) made.detail_state().transfers->chunk_bytes = chunk_bytes;
    made.detail_state().transfers->most_threads = is_threaded() ? 3 : 1;
    return made;
  }
  /// Oclgrind is not thread-safe.
  static bool is_threaded() { return test_scope() != scope::tiny; }

  static std::vector<int> from(int first, size_t size) {
    std::vector<int> items(size);
    std::iota(items.begin(), items.end(), first);
    return items;
  }

  /// Holds up the engine's queue until it is given a status.
  handle<cl_event> close_queue() const {
    handle<cl_event> gate(clCreateUserEvent(e.context(), nullptr));
    cl_event waited = gate;
    EXPECT_EQ(clEnqueueBarrierWithWaitList(e.queue(), 1, &waited, nullptr), CL_SUCCESS);
    return gate;
  }

  const engine e = staging_engine(chunk_items * sizeof(int));
  /// Never stages, and has the same queue.
  const engine& plain = default_engine();
};

TEST_F(staged_copies, any_size_arrives_whole_in_both_directions) {
  for (const size_t size :
       {chunk_items, chunk_items + 1, 2 * chunk_items, 3 * chunk_items - 1, 19 * chunk_items + 7}) {
    const std::vector<int> items = from(static_cast<int>(size), size);
    EXPECT_EQ(plain.download<int>(span_of<int>(e.upload(items))), items);
    EXPECT_EQ(e.download<int>(span_of<int>(plain.upload(items))), items);
  }
}

TEST_F(staged_copies, offsets_are_kept_and_neighbours_untouched) {
  const size_t bytes = 7 * chunk_items * sizeof(int) + 5;
  std::vector<cl_uchar> items(bytes + 2);
  for (size_t k = 0; k < items.size(); ++k) items[k] = static_cast<cl_uchar>(k % 251);
  std::vector<cl_uchar> wanted(bytes + 20, 255);
  const buffer memory = plain.upload(wanted);
  const span part = span_of<cl_uchar>(memory).subspan(13, bytes);

  e.write(part, &items[1]);
  std::copy_n(&items[1], bytes, &wanted[13]);
  EXPECT_EQ(plain.download<cl_uchar>(span_of<cl_uchar>(memory)), wanted);

  std::vector<cl_uchar> back(items.size(), 255);
  e.read(part, &back[1]);
  items.front() = items.back() = 255;
  EXPECT_EQ(back, items);
}

TEST_F(staged_copies, an_input_is_read_up_to_its_end_and_no_further) {
  guarded_page items;
  items.protect(rights::read);
  const auto input = host_array::input(e, items.data() + 3, type_of<int>(), page_items - 3);
  EXPECT_EQ(plain.download<int>(input), from(3, page_items - 3));
  EXPECT_THROW(copy_if(e, input, input, "x & 1"), error);
}

TEST_F(staged_copies, only_what_is_collected_comes_back) {
  const size_t size = 9 * chunk_items + 2;
  std::vector<int> items = iota(size);
  const auto lent = host_array::in_place(e, items);
  lent.collect(copy_if(e, lent, lent, "x & 1").count());
  std::vector<int> wanted = odd_below(size);
  for (size_t k = size / 2; k < size; ++k) wanted.push_back(static_cast<int>(k));
  EXPECT_EQ(items, wanted);
}

TEST_F(staged_copies, an_array_may_outlive_its_engine) {
  std::vector<int> items(4 * chunk_items);
  const auto output = host_array::output(staging_engine(chunk_items), items);
  plain.write(output, from(5, items.size()).data());
  output.collect();
  EXPECT_EQ(items, from(5, items.size()));
}

TEST_F(staged_copies, making_an_array_or_a_buffer_does_not_wait_for_the_queue) {
  const std::vector<int> items = iota(5 * chunk_items);
  const handle<cl_event> gate = close_queue();
  const auto input = host_array::input(e, items);
  const buffer uploaded = e.upload(items);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(plain.download<int>(input), items);
  EXPECT_EQ(plain.download<int>(span_of<int>(uploaded)), items);
}

TEST_F(staged_copies, reads_and_writes_come_after_what_is_in_the_queue) {
  if (!is_threaded()) GTEST_SKIP() << "Oclgrind is not thread-safe";
  const std::vector<int> items = iota(5 * chunk_items);
  const buffer memory = plain.upload(items);
  const span all = span_of<int>(memory);
  const auto behind_a_fill = [&](int filler, const std::function<void()>& copy) {
    const handle<cl_event> gate = close_queue();
    EXPECT_EQ(clEnqueueFillBuffer(e.queue(), memory, &filler, sizeof filler, 0, all.size_bytes(), 0,
                                  nullptr, nullptr),
              CL_SUCCESS);
    auto copied = std::async(std::launch::async, copy);
    EXPECT_EQ(copied.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    // The copy that waits holds up no other.
    EXPECT_NE(e.upload(items).get(), nullptr);
    clSetUserEventStatus(gate, CL_COMPLETE);
    copied.get();
  };
  behind_a_fill(7, [&] { EXPECT_EQ(e.download<int>(all), std::vector<int>(items.size(), 7)); });
  behind_a_fill(8, [&] { e.write(all, items.data()); });
  EXPECT_EQ(plain.download<int>(all), items);
}

TEST_F(staged_copies, threads_may_share_an_engine) {
  if (!is_threaded()) GTEST_SKIP() << "Oclgrind is not thread-safe";
  std::vector<std::future<void>> threads(4);
  for (size_t t = 0; t < threads.size(); ++t) {
    threads[t] = std::async(std::launch::async, [this, t] {
      for (size_t turn = 0; turn < 10; ++turn) {
        const auto items = from(static_cast<int>(100 * turn + t), (2 + turn) * chunk_items + t);
        EXPECT_EQ(e.download<int>(host_array::input(e, items)), items);
      }
    });
  }
  for (auto& thread : threads) thread.get();
}

TEST_F(staged_copies, chunks_of_the_real_size) {
  if (test_scope() == scope::tiny) GTEST_SKIP() << "too large to simulate";
  const engine real = staging_engine(0);
  const std::vector<int> items =
      iota(5 * real.detail_state().transfers->chunk_bytes / sizeof(int) + 3);
  EXPECT_TRUE(real.download<int>(host_array::input(real, items)) == items);
}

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
