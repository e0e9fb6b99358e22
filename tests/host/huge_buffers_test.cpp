// Buffers of over 4 GiB on Intel's GPU driver, under `lanepack run --simulate`.
#include <gtest/gtest.h>

#include "algorithms/select_pass.hpp"

namespace lanepack::detail {
namespace {

constexpr cl_mem_flags unrestricted_size = 1 << 23;  // CL_MEM_ALLOW_UNRESTRICTED_SIZE_INTEL

/// Whether the driver was told of huge buffers, when it built the program for a selection.
bool is_built_for_huge_buffers(const call& on, const span& input, const span& output,
                               const filter& keep) {
  auto pass = select_pass::by_filter(keep, &input);
  pass.copy(input, output);
  footprint touched(on.detail_settings(), &type_of<cl_ulong>());
  pass.marks.add_to(touched, "the input");
  touched.add_output(output, "the output");
  const ready_program built = touched.prepare(recipe_of(pass, touched));
  cl_program program = query<cl_program>("clGetKernelInfo", clGetKernelInfo,
                                         built.compiled.kernel("lpk_select"), CL_KERNEL_PROGRAM);
  std::string options(4096, ' ');
  check(clGetProgramBuildInfo(program, on.detail_settings().owner.device(),
                              CL_PROGRAM_BUILD_OPTIONS, options.size(), options.data(), nullptr),
        "clGetProgramBuildInfo");
  return options.find("-cl-intel-greater-than-4GB-buffer-required") != std::string::npos;
}

TEST(huge_buffers, only_calls_that_touch_one_address_with_64_bits) {
  const engine gpu;
  const buffer small = gpu.allocate(4096);
  const buffer huge(create("clCreateBuffer", clCreateBuffer, gpu.context(),
                           CL_MEM_READ_WRITE | unrestricted_size, (4ULL << 30) + 4096, nullptr));
  const cl_buffer_region last_page{4ULL << 30, 4096};
  const buffer part(create("clCreateSubBuffer", clCreateSubBuffer, huge.get(), CL_MEM_READ_WRITE,
                           CL_BUFFER_CREATE_TYPE_REGION, &last_page));
  const auto words = [](const buffer& memory) { return span_of<cl_ulong>(memory).first(100); };
  const span near = words(small), other = span_of<cl_ulong>(small).subspan(100, 100);
  const auto listed = [](const span& table) { return expression("x > t[0]").with("t", table); };
  const expression plain = listed(near);

  EXPECT_TRUE(is_built_for_huge_buffers(gpu, words(huge), other, plain));
  EXPECT_TRUE(is_built_for_huge_buffers(gpu, near, words(huge), plain));
  EXPECT_TRUE(is_built_for_huge_buffers(gpu, words(part), other, plain));
  EXPECT_TRUE(is_built_for_huge_buffers(gpu, near, other, listed(words(huge))));
  EXPECT_TRUE(is_built_for_huge_buffers(call(gpu).length_from(words(huge)), near, other, plain));
  EXPECT_TRUE(is_built_for_huge_buffers(call(gpu).result_to(words(huge)), near, other, plain));
  EXPECT_FALSE(is_built_for_huge_buffers(gpu, near, other, plain));
  EXPECT_EQ(gpu.statistics().programs_built, 2);

  const span far = span_of<cl_ulong>(huge).subspan(last_page.origin / 8, 4);
  const buffer source = gpu.upload(std::vector<cl_ulong>{1, 2, 3, 5});
  EXPECT_EQ(copy_if(gpu, span_of<cl_ulong>(source), far, "x & 1").count(), 3U);
  EXPECT_EQ(gpu.download<cl_ulong>(words(part).first(3)), (std::vector<cl_ulong>{1, 3, 5}));
}

}  // namespace
}  // namespace lanepack::detail
