// The kernels of language.cl, against plain C++.
#include <climits>
#include <numeric>

#include "shim/transform/fixture.hpp"

namespace lanepack::detail {
namespace {

class language : public transformed {
 protected:
  static handle<cl_kernel> kernel(const char* name) {
    static const auto* program =
        new handle(transformed_program(source_in("language.cl"), "-cl-std=CL3.0 -Werror"));
    return kernel_of(*program, name);
  }

  /// The first argument, after `groups` work-groups of `items`.
  template <class T>
  static std::vector<T> output(cl_kernel made, size_t items, size_t groups = 1) {
    const buffer out = upload(std::vector<T>(items * groups));
    launch(made, {items, 1}, groups, {out});
    return download<T>(out);
  }

  /// The size of the subgroup that holds `item`.
  cl_uint size_at(size_t item, size_t items) const {
    return std::min<size_t>(width, items - item / width * width);
  }
};

TEST_F(language, work_items_know_their_places_in_any_range) {
  using triple = std::array<size_t, 3>;
  const triple offset{5, 100, 7};
  const triple group{5, 3, 5};
  for (const triple& range : {triple{10, 6, 10}, triple{13, 4, 6}}) {
    if (range[0] % group[0] != 0 && !on_a_cpu()) continue;  // PoCL alone refuses such a range.
    std::vector<std::array<cl_uint, 16>> expected(range[0] * range[1] * range[2]);
    for (size_t k = 0; k < expected.size(); ++k) {
      const triple at{k % range[0], k / range[0] % range[1], k / range[0] / range[1]};
      auto& words = expected[k];
      for (size_t d = 0; d < 3; ++d) {
        words[d] = offset[d] + at[d];
        words[3 + d] = at[d] % group[d];
        words[6 + d] = at[d] / group[d];
        words[9 + d] = std::min(group[d], range[d] - words[6 + d] * group[d]);
      }
      const cl_uint item = (words[5] * words[10] + words[4]) * words[9] + words[3];
      words[12] = item / width;
      words[13] = item % width;
      words[14] = size_at(item, size_t{words[9]} * words[10] * words[11]);
      words[15] = (75 + width - 1) / width;
    }
    const buffer out = upload(decltype(expected)(expected.size()));
    const auto places = kernel("places");
    set_argument(places, 0, out.get());
    ASSERT_EQ(clEnqueueNDRangeKernel(bench().queue, places, 3, offset.data(), range.data(),
                                     group.data(), 0, nullptr, nullptr),
              CL_SUCCESS);
    EXPECT_EQ((download<std::array<cl_uint, 16>>(out)), expected);
  }
}

TEST_F(language, each_work_item_has_its_own_copy_of_a_struct) {
  struct record {
    cl_uchar tag;
    cl_int table[5];
    cl_float2 pair;
  };
  const auto structs = kernel("structs");
  set_argument(structs, 1, record{3, {100, 200, 300, 400, 500}});
  set_argument(structs, 2, cl_char{-9});
  set_argument(structs, 3, cl_long3{{1, 2, 50000}});
  const auto out = output<cl_int>(structs, 64);
  for (int k = 0; k < 64; ++k) {
    const int own = 100 * (k % 5 + 1) + k;
    const int fixed = k % 2 == 0 ? 2 * (10 * (k % 5 + 1) + 4) : 4 * ((k % 5 == 0 ? 7 : 0) + 4);
    ASSERT_EQ(out[k], own + 4 + own + 3 + fixed - 9 + 50000) << k;
  }
}

TEST_F(language, every_kind_of_memory_outlasts_a_barrier) {
  const auto memories = kernel("memories");
  const std::vector<cl_uint> table{1000, 2000, 4000};
  const buffer on_device = upload(table);
  check(clSetKernelArg(memories, 1, 50 * sizeof(cl_uint), nullptr), "clSetKernelArg");
  set_argument(memories, 2, on_device.get());
  const auto out = output<cl_uint>(memories, 50, 9);
  for (cl_uint k = 0; k < out.size(); ++k) {
    const cl_uint other = 49 - k % 50;
    ASSERT_EQ(out[k], table[other % 3] + k / 50 * 50 + other + k % 50 * 3 + 1) << k;
  }
}

TEST_F(language, work_group_functions_span_subgroups) {
  const auto out = output<std::array<cl_int, 8>>(kernel("collectives"), 70, 2);
  const auto value = [](int k) { return k * 7 % 11 - 5; };
  for (const int first : {0, 70}) {
    int total = 0;
    for (int k = first; k < first + 70; ++k) total += value(k);
    for (int k = first, sum = 0, least = INT_MAX, most = INT_MIN; k < first + 70; ++k) {
      sum += value(k);
      most = std::max(most, value(k));
      ASSERT_EQ(out[k], (std::array{total, sum, least, most, value(first + 17), 1, 0, 0})) << k;
      least = std::min(least, value(k));
    }
  }
}

TEST_F(language, asynchronous_copies_arrive) {
  std::vector<cl_uint> in(100);
  std::iota(in.begin(), in.end(), 0x10000);
  const buffer out = upload(std::vector<cl_uint>(49));
  launch(kernel("copies"), {11, 1}, 1, {out, upload(in)});
  const auto copied = download<cl_uint>(out);
  for (size_t k = 0; k < copied.size(); ++k) ASSERT_EQ(copied[k], in[2 * k + 2]) << k;
}

TEST_F(language, global_variables_last_between_launches) {
  handle<cl_program> program;
  try {
    program = transformed_program(source_in("variables.cl"), "-cl-std=CL3.0");
  } catch (const build_error& failure) {
    ASSERT_LT(pocl_version(bench().described), 5U) << failure.log();
    EXPECT_HAS(failure.log(), "this driver has no variables outside functions");
    return;
  }
  const auto variables = kernel_of(program, "variables");
  EXPECT_EQ(output<cl_uint>(variables, 70)[0], 1075U);
  EXPECT_EQ(output<cl_uint>(variables, 9)[8], 1084U);
}

TEST_F(language, a_subgroup_may_wait_for_a_later_one) {
  const auto out = output<cl_uint>(kernel("turns"), 200, 3);
  for (size_t k = 0; k < out.size(); ++k) ASSERT_EQ(out[k], 199 / width - k % 200 / width) << k;
}

TEST_F(language, lanes_may_take_a_lock_in_turn) {
  EXPECT_EQ(output<cl_uint>(kernel("locks"), 70, 2), std::vector<cl_uint>(140, 35));
}

TEST_F(language, lanes_meet_by_trip_within_a_loop_and_all_after_it) {
  const auto out = output<std::array<cl_uint, 2>>(kernel("exits"), width);
  for (cl_uint k = 0; k < width; ++k)
    ASSERT_EQ(out[k], (std::array{(width + 2 - k % 3) / 3, width})) << k;
}

TEST_F(language, jumps_may_enter_loops) {
  const auto out = output<cl_uint>(kernel("jumps"), width);
  constexpr std::array<cl_uint, 4> steps{11, 10, 21, 31};
  for (cl_uint k = 0; k < width; ++k) ASSERT_EQ(out[k], 1000 * width + steps[k % 4]) << k;
}

TEST_F(language, images_and_samplers_pass_through_helpers) {
  constexpr int texels = 16;
  std::vector<float> colors(size_t{4} * texels);
  std::iota(colors.begin(), colors.end(), 1.0F);
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, texels, 1};
  const auto image = [&] {
    return buffer(create("clCreateImage", clCreateImage, bench().context, CL_MEM_COPY_HOST_PTR,
                         &format, &shape, colors.data()));
  };
  const owned<cl_sampler> bordered(create("clCreateSampler", clCreateSampler, bench().context,
                                          CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST),
                                   clReleaseSampler);
  const auto images = kernel("images");
  set_argument(images, 2, bordered.get());
  const buffer to = image();
  launch(images, {texels, 1}, 1, {image(), to});
  std::vector<float> written(colors.size());
  const size_t origin[3] = {};
  const size_t region[3] = {texels, 1, 1};
  check(clEnqueueReadImage(bench().queue, to, CL_TRUE, origin, region, 0, 0, written.data(), 0,
                           nullptr, nullptr),
        "clEnqueueReadImage");
  for (int k = 0; k < 4 * texels; ++k) {
    const int x = k / 4 ^ 1;
    ASSERT_EQ(written[k], colors[4 * std::min(x + 2, texels - 1) + k % 4] +
                              (x < 2 ? 0 : 100 * colors[4 * (x - 2) + k % 4]))
        << k;
  }
}

TEST_F(language, kernels_print) {
  testing::internal::CaptureStdout();
  output<cl_uint>(kernel("prints"), 5);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "sum_10 2.5 -1,2 \"x\"\n");
}

}  // namespace
}  // namespace lanepack::detail
