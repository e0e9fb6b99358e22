// cl_intel_subgroups, under --intel.
#include <cstring>
#include <numeric>
#include <random>

#include "shim/layer/fixture.hpp"

namespace lanepack::detail {
namespace {

using quad = std::array<cl_uint, 4>;

class intel : public served {
 protected:
  void SetUp() override {
    served::SetUp();
    if (!with_intel()) GTEST_SKIP() << "needs --intel";
  }

  static handle<cl_kernel> kernel(const char* name, size_t width, const std::string& more = "") {
    return kernel_of(built(text_of("intel.cl"), "-Werror -DWIDTH=" + std::to_string(width) + more),
                     name);
  }
};

TEST_F(intel, shuffles_reach_into_a_second_value) {
  if (is_pretended()) GTEST_SKIP() << "needs a real NVIDIA GPU";
  for (const cl_uint width : {8, 16, 32}) {
    std::vector<quad> expected(64);
    for (cl_uint item = 0; item < expected.size(); ++item) {
      const cl_uint lane = item % width;
      const cl_uint first = item - lane;
      expected[item] = {first + width - 1 - lane, item ^ 5,
                        lane < 2 ? 1000 + item + width - 2 : item - 2,
                        2 * lane < width ? item + lane : 1000 + item + lane - width};
    }
    const buffer out = upload(std::vector<quad>(64));
    launch(kernel("shuffles", width, " -DSHUFFLES"), {64, 1}, 1, {out});
    EXPECT_EQ(download<quad>(out), expected) << width;
  }
}

TEST_F(intel, blocks_in_a_buffer_interleave_the_lanes) {
  constexpr size_t width = 16;
  std::vector<cl_uint> words(2 * width * 8);
  std::iota(words.begin(), words.end(), 0);
  const buffer to = upload(std::vector<cl_uint>(words.size()));
  const buffer seen = upload(std::vector<cl_uint>(words.size()));
  launch(kernel("copy_blocks", width), {2 * width, 1}, 1, {upload(words), to, seen});
  EXPECT_EQ(download<cl_uint>(to), words);
  const auto read = download<cl_uint>(seen);
  for (size_t k = 0; k < read.size(); ++k)
    ASSERT_EQ(read[k], k / 8 / width * 8 * width + k % 8 * width + k / 8 % width) << k;
}

TEST_F(intel, blocks_in_an_image_are_its_bytes_in_any_format) {
  constexpr size_t width = 8;
  constexpr size_t row = 48;
  constexpr size_t rows = 3;
  // None of these bytes makes a NaN, a subnormal or the least signed value, which OpenCL may alter.
  std::vector<unsigned char> bytes(row * rows);
  std::minstd_rand random;
  for (auto& byte : bytes) byte = 4 + random() % 100 + random() % 2 * 128;
  const auto word_at = [&](size_t x, size_t y) {
    cl_uint word = 0;
    std::memcpy(&word, &bytes[y * row + x], sizeof(word));
    return word;
  };
  std::vector<unsigned char> expected(bytes.size());
  for (const size_t y : {0, 1})
    std::memcpy(&expected[y * row + 4], &bytes[(y + 1) * row + 8], 4 * width);

  const auto mover = kernel("move_block", width);
  const std::map<cl_channel_order, size_t> orders{
      {CL_R, 1}, {CL_A, 1}, {CL_RG, 2}, {CL_RGBA, 4}, {CL_BGRA, 4}};
  const std::map<cl_channel_type, size_t> types{
      {CL_UNSIGNED_INT8, 1},  {CL_SIGNED_INT8, 1},    {CL_UNORM_INT8, 1},   {CL_SNORM_INT8, 1},
      {CL_UNSIGNED_INT16, 2}, {CL_SIGNED_INT16, 2},   {CL_UNORM_INT16, 2},  {CL_SNORM_INT16, 2},
      {CL_HALF_FLOAT, 2},     {CL_UNSIGNED_INT32, 4}, {CL_SIGNED_INT32, 4}, {CL_FLOAT, 4}};
  std::vector<cl_image_format> formats(256);
  cl_uint count = 0;
  clGetSupportedImageFormats(bench().context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D,
                             formats.size(), formats.data(), &count);
  formats.resize(count);
  int tried = 0;
  for (const cl_image_format& format : formats) {
    const auto order = orders.find(format.image_channel_order);
    const auto type = types.find(format.image_channel_data_type);
    if (order == orders.end() || type == types.end() || order->second * type->second > 4) continue;
    // PoCL 3.1 and 5 misplace these.
    const description& device = bench().described;
    const bool is_old_pocl =
        device.version.find("PoCL") != std::string::npos && device.driver < "7";
    if (is_old_pocl && type->first == CL_HALF_FLOAT) continue;
    SCOPED_TRACE(testing::Message()
                 << std::hex << "order " << order->first << ", type " << type->first);
    ++tried;
    const size_t texel = order->second * type->second;
    const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, row / texel, rows};
    const auto image = [&](std::vector<unsigned char> content) {
      return buffer(create("clCreateImage", clCreateImage, bench().context, CL_MEM_COPY_HOST_PTR,
                           &format, &shape, content.data()));
    };
    std::vector<unsigned char> written(bytes.size());
    const buffer to = image(written);
    const buffer seen = upload(std::vector<quad>(width));
    launch(mover, {width, 1}, 1, {image(bytes), to, seen});
    const auto read = download<quad>(seen);
    for (size_t lane = 0; lane < width; ++lane) {
      // Reads beyond an edge are defined only for texels of 4 bytes.
      const cl_uint clamped =
          texel == 4 ? word_at(lane == 0 ? 0 : 4 * lane - 4, rows - 1) : read[lane][3];
      EXPECT_EQ(read[lane], (quad{word_at(8 + 4 * lane, 1), word_at(8 + 4 * lane, 2),
                                  word_at(3 + 4 * lane, 0), clamped}));
    }
    const size_t origin[3] = {};
    const size_t region[3] = {row / texel, rows, 1};
    check(clEnqueueReadImage(bench().queue, to, CL_TRUE, origin, region, 0, 0, written.data(), 0,
                             nullptr, nullptr),
          "clEnqueueReadImage");
    EXPECT_EQ(written, expected);
  }
  EXPECT_GE(tried, 4);
}

}  // namespace
}  // namespace lanepack::detail
