// A kernel gets its range, its arguments and its own memory.
#include <cfenv>

#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

struct launched_range {
  cl_uint dimensions;
  std::array<size_t, 3> size;
  std::array<size_t, 3> local;
  std::array<size_t, 3> offset{};

  size_t items() const { return size[0] * size[1] * size[2]; }
};

/// What ranges.cl writes.
words facts_of(const launched_range& range) {
  words all;
  for (size_t item = 0; item < range.items(); ++item) {
    for (size_t axis = 0, rest = item; axis < 3; rest /= range.size[axis++]) {
      const size_t size = range.size[axis], local = range.local[axis], id = rest % size;
      for (const size_t fact : {id + range.offset[axis], id % local, id / local, size,
                                std::min(local, size - id / local * local), local,
                                (size + local - 1) / local, size_t{range.dimensions}})
        all.push_back(fact);
    }
  }
  return all;
}

words facts_from(cl_kernel kernel, const launched_range& range, bool names_local_size = true) {
  const buffer out = upload(words(24 * range.items()));
  set_argument(kernel, 0, out);
  EXPECT_OK(clEnqueueNDRangeKernel(
      bench().queue, kernel, range.dimensions, range.offset.data(), range.size.data(),
      names_local_size ? range.local.data() : nullptr, 0, nullptr, nullptr));
  return download<cl_uint>(out);
}

const std::array<launched_range, 5> tried_ranges{{{1, {96, 1, 1}, {48, 1, 1}, {1000, 0, 0}},
                                                  {2, {10, 6, 1}, {5, 3, 1}, {0, 7, 0}},
                                                  {1, {70, 1, 1}, {32, 1, 1}},
                                                  {1, {5, 1, 1}, {16, 1, 1}},
                                                  {3, {9, 7, 5}, {4, 3, 2}, {1, 2, 3}}}};

TEST(launches, have_any_range_whole_or_ragged) {
  for (const launched_range& each : tried_ranges)
    EXPECT_EQ(facts_from(kernel_in("ranges.cl", "facts"), each), facts_of(each)) << each.items();
}

TEST(launches, tell_called_functions_their_range) {
  for (const char* options : {"", "-cl-opt-disable"}) {
    const auto kernel = kernel_in("ranges.cl", "facts_from_a_function", options);
    for (const launched_range& each : {tried_ranges[0], tried_ranges[1]})
      EXPECT_EQ(facts_from(kernel, each), facts_of(each)) << each.items() << options;
  }
}

TEST(launches, take_the_local_size_that_the_kernel_requires_or_the_driver_suggests) {
  const launched_range required{2, {8, 9, 1}, {4, 3, 1}};
  EXPECT_EQ(facts_from(kernel_in("ranges.cl", "facts_in_fours"), required, false),
            facts_of(required));

  const auto kernel = kernel_in("ranges.cl", "facts");
  launched_range free{2, {60, 20, 1}, {1, 1, 1}};
  const words facts = facts_from(kernel, free, false);
  const auto suggest = reinterpret_cast<clGetKernelSuggestedLocalWorkSizeKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(
          query<cl_platform_id>("platform", clGetDeviceInfo, bench().device, CL_DEVICE_PLATFORM),
          "clGetKernelSuggestedLocalWorkSizeKHR"));
  set_argument(kernel, 0, cl_mem{});
  EXPECT_OK(suggest(bench().queue, kernel, 2, nullptr, free.size.data(), free.local.data()));
  EXPECT_GT(free.local[0] * free.local[1], 1U);
  EXPECT_EQ(facts, facts_of(free));
}

TEST(launches, may_be_empty_or_tasks) {
  const buffer memory = upload(words{1, 1});
  const auto kernel = kernel_in("memory.cl", "add");
  set_argument(kernel, 0, memory);
  set_argument(kernel, 1, 5);
  EXPECT_OK(try_launch(kernel, 0));
  EXPECT_OK(clEnqueueTask(bench().queue, kernel, 0, nullptr, nullptr));
  EXPECT_EQ(download<cl_uint>(memory), (words{6, 1}));
}

handle<cl_kernel> argument_kernel(const char* name, int size = 20) {
  return kernel_in("arguments.cl", name, "-DSIZE=" + std::to_string(size));
}

TEST(launches, pass_values_of_any_shape_whatever_the_hosts_rounding) {
  struct mixed {
    cl_char tag;
    cl_long wide;
    std::array<cl_short, 3> three;
    float real;
  };
  const auto kernel = argument_kernel("by_value");
  const buffer out = upload(std::vector<cl_long>(9));
  set_argument(kernel, 0, out);
  set_argument<cl_char>(kernel, 1, -1);
  set_argument(kernel, 2, 0);
  set_argument(kernel, 3, cl_short3{{1, 2, -3}});
  set_argument(kernel, 4, mixed{4, -(cl_long{5} << 40), {0, 0, 6}, 7});
  set_argument(kernel, 5, cl_ulong8{{8, 0, 0, 0, 0, 0, 0, 9}});
  set_argument(kernel, 6, 10.0F);
  std::fesetround(FE_UPWARD);
  EXPECT_OK(try_launch(kernel, 1));
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(download<cl_long>(out),
            (std::vector<cl_long>{-1, -3, 4, -(cl_long{5} << 40), 6, 7, 8, 9, 10}));
}

TEST(launches, keep_local_arguments_and_variables_apart) {
  constexpr size_t group = 37, items = 3 * group;
  const auto kernel = argument_kernel("locals");
  const buffer out = upload(words(items)), base = upload(words{200});
  set_argument(kernel, 0, out);
  EXPECT_OK(clSetKernelArg(kernel, 1, group, nullptr));
  set_argument(kernel, 2, base);
  EXPECT_OK(clSetKernelArg(kernel, 3, 8 * group, nullptr));
  EXPECT_OK(clEnqueueNDRangeKernel(bench().queue, kernel, 1, nullptr, &items, &group, 0, nullptr,
                                   nullptr));
  words expected(items);
  for (size_t k = 0; k < items; ++k) {
    const size_t other = group - 1 - k % group;
    expected[k] = (k / group * group + other) * 1000 + other + 1 + other + 200;
  }
  EXPECT_EQ(download<cl_uint>(out), expected);
}

// The compiler keeps these in registers, in scratch, and in a buffer.
TEST(launches, give_each_work_item_its_private_memory) {
  // The driver wants room for every thread of the GPU in 4 GiB.
  for (const cl_uint size : {20U, 200U, 480'000 / bench().described.compute_units}) {
    const size_t groups = size < 500 ? 100 : 2;
    const buffer items = upload(counting(32 * groups));
    launch(argument_kernel("private_array", static_cast<int>(size)), {32, 1}, groups, {items});
    words expected = counting(32 * groups);
    for (cl_uint& seed : expected) seed += seed % size;
    EXPECT_EQ(download<cl_uint>(items), expected) << size;
  }
}

TEST(launches, spill) {
  const auto kernel = argument_kernel("spills");
  EXPECT_GT(query<cl_ulong>("spills", clGetKernelWorkGroupInfo, kernel.get(), bench().device,
                            CL_KERNEL_SPILL_MEM_SIZE_INTEL),
            0U);
  words expected = counting(100UL * 640);
  const buffer items = upload(expected);
  launch(kernel, {64, 1}, 10, {items});
  for (auto own = expected.begin(); own != expected.end(); own += 100) std::reverse(own, own + 100);
  EXPECT_EQ(download<cl_uint>(items), expected);
}

TEST(launches, have_a_stack) {
  const buffer items = upload(words{0, 1, 2, 3, 10, 5, 6, 7, 12, 1});
  launch(kernel_in("calls.cl", "recurses"), {5, 1}, 2, {items});
  EXPECT_EQ(download<cl_uint>(items), (words{0, 1, 1, 2, 55, 5, 8, 13, 144, 1}));
}

TEST(launches, follow_generic_pointers) {
  const buffer out = upload(words{5, 0, 0, 0, 3});
  launch(kernel_in("program_scope.cl", "generic_pointers"), {1, 1}, 1, {out});
  EXPECT_EQ(download<cl_uint>(out), (words{5, 60, 71, 1000, 3}));
}

TEST(launches, have_the_width_that_is_forced_unless_they_require_another) {
  const cl_uint forced = std::stoul("0" + environment("LANEPACK_SIMULATE_WIDTH"));
  const auto kernel = kernel_in("widths.cl", "width");
  EXPECT_EQ(
      value_of(kernel),
      forced != 0 ? forced : subgroup_query(kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE));
  const auto pinned = kernel_in("widths.cl", "pinned");
  EXPECT_EQ(value_of(pinned), 16U);
  EXPECT_EQ(subgroup_query(pinned, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), 16U);
  EXPECT_EQ(build_text(built(simulated_source("widths.cl"), "-DA"), CL_PROGRAM_BUILD_OPTIONS),
            "-DA");
  EXPECT_EQ(width_of(built(simulated_source("late_width.cl"))), 16U);
}

}  // namespace
}  // namespace lanepack::detail
