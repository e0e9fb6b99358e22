// The kernels of widened.cl, against plain C++.
#include <sys/mman.h>

#include <cmath>
#include <numeric>
#include <random>

#include "shim/transform/fixture.hpp"

namespace lanepack::detail {
namespace {

class widened : public transformed {
 protected:
  static handle<cl_kernel> kernel(const std::string& name) {
    static const auto* program =
        new handle(transformed_program(source_in("widened.cl"), "-cl-std=CL3.0"));
    return kernel_of(*program, name.c_str());
  }

  /// Memory that faults until it is opened.
  static auto closed_pages(size_t bytes) {
    const auto release = [bytes](std::uint8_t* start) { munmap(start, bytes); };
    void* start =
        mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return std::unique_ptr<std::uint8_t, decltype(release)>(static_cast<std::uint8_t*>(start),
                                                            release);
  }
  static constexpr int page = 1 << 16;
};

/// Within that many units of a float's last place.
testing::AssertionResult is_near(float got, double exact, double units) {
  const auto rounded = static_cast<float>(exact);
  if (std::isnan(exact) ? std::isnan(got)
      : std::isinf(rounded) || exact == 0
          ? got == rounded && std::signbit(got) == std::signbit(rounded)
          : std::abs(got - exact) <= std::ldexp(units, std::max(std::ilogb(exact), -126) - 23))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << got << " is not " << exact;
}

template <class T>
void check_edges(cl_kernel made, T* items, int bytes) {
  const int count = bytes / sizeof(T);
  set_argument(made, 1, reinterpret_cast<cl_ulong>(items));
  set_argument(made, 2, bytes);
  for (const size_t group : {128, 100}) {
    for (const int shift : {-37, count / 4 - 21, count / 3 - 11, count - 45}) {
      std::fill_n(items, count, 1);
      const buffer out = upload(std::vector<cl_uint>(group));
      set_argument(made, 3, shift);
      launch(made, {group, 1}, 1, {out});
      int k = shift;
      int stored = 0;
      for (const cl_uint sum : download<cl_uint>(out)) {
        ASSERT_EQ(sum, k < 0 ? 0U : 3U * (k < count) + (3 * k < count) + (k < count / 4)) << k;
        stored += k >= 0 && k < count ? 1 : 0;
        ++k;
      }
      ASSERT_EQ(std::count(items, items + count, 2), stored);
    }
  }
}

TEST_F(widened, idle_lanes_neither_fault_nor_store) {
  const auto pages = closed_pages(size_t{3} * page);
  std::uint8_t* open = pages.get() + page;
  ASSERT_EQ(mprotect(open, page, PROT_READ | PROT_WRITE), 0);
  check_edges(kernel("edges_uchar"), open, page);
  check_edges(kernel("edges_ushort"), reinterpret_cast<cl_ushort*>(open), page);
  check_edges(kernel("edges_uint"), reinterpret_cast<cl_uint*>(open), page);
  check_edges(kernel("edges_ulong"), reinterpret_cast<cl_ulong*>(open), page);
}

TEST_F(widened, an_index_may_wrap_between_lanes) {
  constexpr size_t size = size_t{1} << 32;
  const auto pages = closed_pages(size + page);
  std::uint8_t* items = pages.get();
  for (std::uint8_t* end : {items, items + size - page})
    ASSERT_EQ(mprotect(end, page, PROT_READ | PROT_WRITE), 0);
  const cl_uint start = -3;
  for (cl_uint lane = 0; lane < width; ++lane) items[start + lane] = lane;
  const auto ring = kernel("ring");
  const buffer out = upload(std::vector<cl_uint>(width));
  set_argument(ring, 1, reinterpret_cast<cl_ulong>(items));
  set_argument(ring, 2, start);
  launch(ring, {width, 1}, 1, {out});
  const auto seen = download<cl_uint>(out);
  for (cl_uint lane = 0; lane < width; ++lane) {
    EXPECT_EQ(seen[lane], lane);
    EXPECT_EQ(items[start + lane], 100 + lane);
  }
}

TEST_F(widened, lanes_meet_after_a_jump_to_cold_code_and_back) {
  const buffer out = upload(std::vector<cl_uint>(width));
  launch(kernel("detour"), {width, 1}, 1, {out});
  const auto counts = download<cl_uint>(out);
  for (cl_uint lane = 0; lane < width; ++lane)
    EXPECT_EQ(counts[lane], 2 * (width + lane % 2 * 1000));
}

TEST_F(widened, unrolled_loops_and_merged_accesses_keep_their_order) {
  std::vector<cl_int> in(size_t{5} * 64);
  std::iota(in.begin(), in.end(), 0);
  const buffer out = upload(in);
  launch(kernel("neighbours"), {64, 1}, 1, {out, upload(in)});
  const auto sums = download<cl_int>(out);
  for (int k = 0; k < 5 * 64; ++k) {
    const auto sum = [&](int place) { return 4 * (k / 20 * 20 + 4 - place) + 30; };
    ASSERT_EQ(sums[k], sum(k % 5) + (k % 5 == 1 ? sum(0) : 0)) << k;
  }
}

TEST_F(widened, regrouped_work_items_each_run_once) {
  struct range {
    size_t columns, rows, group, offset;
  };
  const range ranges[] = {{7, 1, 1, 0},
                          {5003, 1, 1, 5},
                          {70000, 1, 8, 0},
                          {300, 3, 100, 33},
                          {1000, 70, 8, 1},
                          {96, 50, 4, 0},
                          {70000, 1, 100, (size_t{1} << 31) - 999}};
  for (const char* name : {"visit", "visit_by_size"}) {
    const auto made = kernel(name);
    for (const auto& [columns, rows, group, offset] : ranges) {
      std::vector<cl_uint> expected(columns * rows + 512);
      const buffer out = upload(expected);
      set_argument(made, 0, static_cast<cl_mem>(out));
      set_argument(made, 1, static_cast<cl_uint>(columns));
      set_argument<cl_ulong>(made, 2, offset);
      const size_t sizes[][2] = {{offset, 0}, {columns, rows}, {group, 1}};
      check(clEnqueueNDRangeKernel(bench().queue, made, 2, sizes[0], sizes[1], sizes[2], 0, nullptr,
                                   nullptr),
            "clEnqueueNDRangeKernel");
      std::fill_n(expected.begin(), columns * rows, columns);
      EXPECT_TRUE(download<cl_uint>(out) == expected) << name << " of " << columns;
    }
  }
}

TEST_F(widened, narrower_versions_have_room_for_their_frames) {
  for (const std::array<size_t, 2> group :
       {std::array<size_t, 2>{16, 16}, {8, 8}, {48, 5}, {33, 9}}) {
    const size_t items = group[0] * group[1];
    std::vector<cl_uint> in(8 * items);
    std::iota(in.begin(), in.end(), 0);
    const buffer out = upload(in);
    launch(kernel("turn_round"), group, 8, {out});
    const auto got = download<cl_uint>(out);
    for (size_t k = 0; k < got.size(); ++k)
      ASSERT_EQ(got[k], 1000 * k + k / items * items + items - 1 - k % items) << group[0];
  }
}

TEST_F(widened, work_groups_of_one_may_wait_for_each_other) {
  const buffer out = upload(std::vector<cl_uint>(300));
  launch(kernel("lone_chain"), {1, 1}, 300, {out});
  cl_uint k = 0;
  for (const cl_uint sum : download<cl_uint>(out)) {
    ASSERT_EQ(sum, 1 + k * (k + 1) / 2);
    ++k;
  }
}

TEST_F(widened, lengths_neither_overflow_nor_underflow) {
  std::vector<std::array<float, 8>> in;
  for (const float scale : {1.0F, 0x1p100F, 0x1p-100F, 0x1p-140F, 0.0F})
    in.push_back({2 * scale, 4 * scale, 5 * scale, 6 * scale, 3, 4, 0, 9});
  in.push_back({INFINITY, 1, 2, -INFINITY, 3, 4, 0, 9});
  in.resize(64, in[0]);
  const buffer out = upload(in);
  launch(kernel("geometry"), {64, 1}, 1, {out, upload(in)});
  const auto got = download<std::array<float, 8>>(out);
  for (size_t k = 0; k < 5; ++k) {
    const double s = in[k][0] / 2.0;
    const double expected[] = {9 * s,
                               std::hypot(2 * s - 3, 4 * s - 4, 5 * s),
                               s != 0 ? 2.0 / 9 : 0,
                               s != 0 ? 6.0 / 9 : 0,
                               22 * s,
                               15 * s,
                               5,
                               0.8};
    for (size_t j = 0; j < 8; ++j)
      EXPECT_TRUE(is_near(got[k][j], expected[j], 3)) << k << ", " << j;
  }
  EXPECT_EQ(got[5][0], INFINITY);
  EXPECT_TRUE(is_near(got[5][3], -std::sqrt(0.5), 3));
}

TEST_F(widened, functions_on_floats_are_as_exact_as_opencl_demands) {
  const float special[] = {0,      -0.0F, 1,       -1,       2,         -3, 0.5F,
                           1e-40F, 3e38F, 0x1p20F, INFINITY, -INFINITY, NAN};
  std::vector<std::array<float, 2>> in;
  for (const float x : special) {
    for (const float y : special) in.push_back({x, y});
  }
  std::mt19937 random;
  const auto any = [&](int least, int most) {
    const auto fraction = static_cast<float>(static_cast<int>(random())) / 0x1p31F;
    return std::ldexp(fraction, least + static_cast<int>(random() % (most - least)));
  };
  for (int k = 1; k < 20000; ++k) in.push_back({static_cast<float>(k * M_PI_2), any(-5, 4)});
  for (int k = 0; k < 30000; ++k) in.push_back({any(-150, 128), any(k % 2 == 0 ? -150 : -1, 2)});
  while (in.size() < (test::test_scope() == test::scope::full ? 1 << 23 : 1 << 17))
    in.push_back({in.size() % 2 == 0 ? any(-30, 24) : 1 + any(-20, 0), any(-5, 12)});
  const buffer out = upload(std::vector<std::array<float, 19>>(in.size()));
  launch(kernel("functions"), {64, 1}, in.size() / 64, {out, upload(in)});
  const auto got = download<std::array<float, 19>>(out);
  for (size_t k = 0; k < in.size(); ++k) {
    const double x = in[k][0];
    const double y = in[k][1];
    const bool has_no_powr = std::isnan(x) || std::isnan(y * std::log(std::abs(x)));
    const double count = std::isnan(y) ? 0 : std::trunc(std::clamp(y, -128.0, 127.0));
    const std::pair<double, int> expected[] = {
        // With the error that is allowed.
        {std::sin(x), 4},        {std::cos(x), 4},
        {std::sin(y), 4},        {std::cos(y), 4},
        {std::pow(x, y), 1},     {has_no_powr ? NAN : std::pow(std::abs(x), y), 1},
        {std::pow(x, count), 1}, {std::tan(x), 5},
        {std::log(x), 3},        {std::log2(x), 3},
        {std::log10(x), 3},      {std::erf(y), 16},
        {std::erfc(y), 16},      {std::atan(x), 5},
        {std::atan2(x, y), 6},   {std::asin(y), 4},
        {std::acos(y), 4},       {std::hypot(x, y), 1},
        {std::fmod(x, y), 0}};
    for (size_t j = 0; j < std::size(expected); ++j)
      ASSERT_TRUE(is_near(got[k][j], expected[j].first, expected[j].second))
          << j << " of " << x << " and " << y;
  }
}

}  // namespace
}  // namespace lanepack::detail
