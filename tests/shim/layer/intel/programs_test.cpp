// Programs of every origin, with their data; and kernels of every origin.
#include "shim/layer/intel/fixture.hpp"
#include "simulator/binary/elf.hpp"
#include "support/refusal.hpp"

namespace lanepack::detail {
namespace {

namespace binary = simulator::binary;
using test::refusal;

constexpr const char* opencl_3 = "-cl-std=CL3.0";
// What program_scope.cl writes at its first and second launch.
constexpr cl_uint at_first = 101'511;
constexpr cl_uint at_second = 102'207;

handle<cl_program> with_data() { return built(simulated_source("program_scope.cl"), opencl_3); }

std::string bytes_of(cl_program program) {
  std::string bytes(query<size_t>("size", clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES),
                    '\0');
  char* start = bytes.data();
  EXPECT_OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(start),
                             static_cast<void*>(&start), nullptr));
  return bytes;
}

TEST(programs, keep_their_variables_from_kernel_to_kernel) {
  const auto program = with_data();
  EXPECT_EQ(value_of(program), at_first);
  EXPECT_EQ(value_of(program), at_second);
  EXPECT_EQ(value_of(with_data()), at_first);
}

TEST(programs, run_their_latest_build) {
  const auto program = from_source("kernel void value(global uint* out) { *out = VALUE; }");
  for (const cl_uint each : {1, 2}) {
    EXPECT_OK(try_build(program, "-DVALUE=" + std::to_string(each)));
    EXPECT_EQ(value_of(program), each);
  }
}

TEST(programs, last_as_long_as_a_kernel) {
  const auto kernel = kernel_of(with_data());
  EXPECT_EQ(value_of(kernel), at_first);
  EXPECT_EQ(
      value_of(query<cl_program>("program", clGetKernelInfo, kernel.get(), CL_KERNEL_PROGRAM)),
      at_second);
}

TEST(programs, come_from_binaries_and_from_spir_v) {
  const std::string bytes = bytes_of(with_data());
  const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
  const size_t size = bytes.size();
  cl_int status = CL_SUCCESS;
  const handle loaded(clCreateProgramWithBinary(bench().context, 1, &bench().device, &size, &start,
                                                nullptr, &status));
  EXPECT_OK(try_build(loaded));
  EXPECT_EQ(value_of(loaded), at_first);

  std::string spir_v;
  for (const binary::elf_section& each : binary::sections_of(bytes)) {
    if (each.type == 0xff000009) spir_v = each.contents.bytes;
  }
  const handle translated(
      create("program", clCreateProgramWithIL, bench().context, spir_v.data(), spir_v.size()));
  EXPECT_OK(try_build(translated, opencl_3));
  EXPECT_EQ(value_of(translated), at_first);
}

TEST(programs, are_linked_and_may_run_in_the_callback) {
  const auto part = from_source(simulated_source("program_scope.cl"));
  EXPECT_OK(clCompileProgram(part, 0, nullptr, opencl_3, 0, nullptr, nullptr, nullptr, nullptr));
  cl_program parts = part;
  cl_uint first = 0;
  const auto run = [](cl_program made, void* out) { *static_cast<cl_uint*>(out) = value_of(made); };
  const handle linked(
      create("link", clLinkProgram, bench().context, 0, nullptr, "", 1, &parts, +run, &first));
  EXPECT_EQ(first, at_first);
  EXPECT_EQ(value_of(linked), at_second);
}

TEST(programs, give_all_their_kernels_in_any_context_and_clones_keep_arguments) {
  const handle context(
      create("context", clCreateContext, nullptr, 1, &bench().device, nullptr, nullptr));
  const auto queue = another_queue(0, context);
  const auto program = from_source(simulated_source("calls.cl"), context);
  EXPECT_OK(try_build(program));
  cl_kernel made = nullptr;
  EXPECT_OK(clCreateKernelsInProgram(program, 1, &made, nullptr));
  const handle original(made);
  const buffer a = upload(words{6}, context), b = upload(words{7}, context);
  set_argument(original, 0, a);
  const handle clone(create("clone", clCloneKernel, made));
  set_argument(original, 0, b);
  EXPECT_OK(try_launch(clone, 1, queue));
  EXPECT_EQ(download<cl_uint>(a, queue), words{8});
  EXPECT_EQ(download<cl_uint>(b, queue), words{7});
}

TEST(programs, have_the_format_that_is_under_test) {
  const std::string wanted = environment("LANEPACK_TEST_FORMAT");
  if (wanted.empty()) GTEST_SKIP() << "the format is left to the driver";
  EXPECT_EQ(bytes_of(with_data()).find(".ze_info") != std::string::npos, wanted == "zebin");
}

TEST(programs, that_are_cut_short_or_foreign_are_refused) {
  const std::string bytes = bytes_of(with_data());
  EXPECT_EQ(binary::read_program(bytes).kernels.count("value"), 1U);
  for (size_t size = 0; size < bytes.size() / 2; size += 97)
    EXPECT_THROW(binary::read_program(bytes.substr(0, size)), error) << size;
  EXPECT_REFUSED(binary::read_program("!<arch>\n"), "several GPUs");
}

TEST(programs, get_no_images_or_samplers) {
  EXPECT_EQ(query<cl_bool>("images", clGetDeviceInfo, bench().device, CL_DEVICE_IMAGE_SUPPORT), 0U);
  for (const std::string& each : bench().described.extensions) {
    for (const char* part : {"image", "unified_shared_memory"})
      EXPECT_EQ(each.find(part), std::string::npos) << each;
  }
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, 4, 4};
  cl_int status = CL_SUCCESS;
  testing::internal::CaptureStderr();
  EXPECT_EQ(clCreateImage(bench().context, 0, &format, &shape, nullptr, &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_OPERATION);
  EXPECT_EQ(clCreateSamplerWithProperties(bench().context, nullptr, nullptr), nullptr);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "lanepack: the simulator has no images\nlanepack: the simulator has no samplers\n");
}

}  // namespace
}  // namespace lanepack::detail
