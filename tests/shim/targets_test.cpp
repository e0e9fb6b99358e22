// Choosing a target, on described devices that need not be here.
#include "device/targets.hpp"

#include <gtest/gtest.h>

#include "device/probe.hpp"

namespace lanepack::detail {
namespace {

description device_with(std::set<std::string> extensions, std::set<size_t> pinnable_widths = {}) {
  description device;
  device.name = "Mock";
  device.kind = "gpu";
  device.version = "OpenCL 3.0";
  device.max_work_group = 256;
  device.local_bytes = 65536;
  device.extensions = std::move(extensions);
  device.pinnable_widths = std::move(pinnable_widths);
  return device;
}

const description wide_intel =
    device_with({"cl_khr_subgroup_ballot", "cl_intel_subgroups"}, {16, 32});

std::string choice(const description& device, const target& wanted = {},
                   const std::string& broken = {}) {
  try {
    return to_string(choose_target(device, wanted,
                                   [&](const target& tried) { return tried.backend != broken; }));
  } catch (const error& failure) {
    return failure.what();
  }
}

TEST(targets, hardware_comes_first) {
  EXPECT_EQ(choice(wide_intel), "khr_ballot/16");
  description other = device_with({});
  EXPECT_EQ(choice(other), "emulated/32");
  other.wave_width = 64;
  EXPECT_EQ(choice(other), "amdgcn/64");
  other = device_with({});
  other.compute_capability = 90;
  EXPECT_EQ(choice(other), "ptx/32");
}

TEST(targets, a_failed_probe_gives_way_to_the_next) {
  EXPECT_EQ(choice(wide_intel, {}, "khr_ballot"), "intel/16");
}

TEST(targets, a_missing_width_is_emulated) { EXPECT_EQ(choice(wide_intel, {"", 8}), "emulated/8"); }

TEST(targets, a_forced_back_end_never_becomes_another) {
  EXPECT_EQ(choice(wide_intel, {"intel", 8}, "khr_ballot"),
            "Mock has no subgroups on the back end 'intel' of width 8; it can run: intel/16 "
            "intel/32 emulated/32 emulated/16 emulated/8 emulated/64");
}

TEST(targets, faulty_built_ins_are_taken_only_when_forced) {
  description pocl = wide_intel;
  pocl.platform = "Portable Computing Language";
  EXPECT_EQ(choice(pocl), "emulated/32");
  EXPECT_EQ(choice(pocl, {"", 16}), "emulated/16");
  EXPECT_EQ(choice(pocl, {"khr_ballot", 0}), "khr_ballot/16");
}

TEST(targets, a_work_group_limit_under_the_width_leaves_emulation) {
  description little = wide_intel;
  little.max_work_group = 1;
  EXPECT_EQ(choice(little), "emulated/32");
}

TEST(targets, subgroups_of_opencl_2_0_are_the_hardwares) {
  description device = device_with({"cl_khr_subgroups"});
  device.version = "OpenCL 2.0 Adreno(TM) 640";
  EXPECT_EQ(choice(device), "khr/16");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "-cl-std=CL2.0", build_options(device, {"khr", 64}));
  device.extensions.insert("cl_qcom_reqd_sub_group_size");
  EXPECT_EQ(choice(device), "khr/64");
}

TEST(targets, the_header_is_told_of_a_shuffle_that_the_device_lacks) {
  const char* lacks = "-DLP_DETAIL_LACKS_KHR_SHUFFLE";
  description device = device_with({"cl_khr_subgroups"});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, lacks, build_options(device, {"khr", 16}));
  device.extensions.insert("cl_khr_subgroup_shuffle");
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, lacks, build_options(device, {"khr", 16}));
}

TEST(targets, a_device_that_builds_nothing_is_refused_with_the_cause) {
  description device = device_with({});
  device.has_compiler = false;
  EXPECT_EQ(choice(device),
            "Mock cannot build lanepack's headers: its driver has no compiler for OpenCL C");
  device.version = "OpenCL 1.1 Mesa 22.3.6";
  EXPECT_EQ(
      choice(device),
      "Mock cannot build lanepack's headers: it has OpenCL 1.1, and lanepack needs OpenCL 1.2");
}

/// A driver with a program of two kernels, each of which is a pointer to its width.
struct two_kernels {
  static inline size_t widths[2];
  static inline bool has_extension;
  cl_icd_dispatch api{};

  static cl_int CL_API_CALL width_of(cl_kernel kernel, cl_device_id /*device*/,
                                     cl_kernel_sub_group_info /*key*/, size_t /*input_bytes*/,
                                     const void* /*input*/, size_t /*room*/, void* width,
                                     size_t* /*bytes*/) {
    *static_cast<size_t*>(width) = *reinterpret_cast<size_t*>(kernel);
    return CL_SUCCESS;
  }

  two_kernels() {
    widths[0] = widths[1] = 64;
    has_extension = false;
    api.clCreateKernelsInProgram = [](cl_program, cl_uint room, cl_kernel* kernels,
                                      cl_uint* count) {
      if (count != nullptr) *count = 2;
      for (cl_uint k = 0; k < room; ++k) kernels[k] = reinterpret_cast<cl_kernel>(&widths[k]);
      return CL_SUCCESS;
    };
    api.clGetDeviceInfo = [](cl_device_id, cl_device_info, size_t, void*, size_t*) {
      return CL_SUCCESS;
    };
    api.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char* name) {
      const bool found = has_extension && name == std::string("clGetKernelSubGroupInfoKHR");
      return found ? reinterpret_cast<void*>(width_of) : nullptr;
    };
    api.clGetKernelWorkGroupInfo = [](cl_kernel, cl_device_id, cl_kernel_work_group_info, size_t,
                                      void*, size_t*) { return CL_INVALID_VALUE; };
    api.clReleaseKernel = [](cl_kernel) { return CL_SUCCESS; };
  }

  bool have_64_lanes(const description& device) const {
    return inspect(api, nullptr, nullptr, device, {"khr", 64}).has_its_width;
  }
};

TEST(targets, a_width_that_cannot_be_pinned_is_asked_of_every_kernel) {
  description device = device_with({});
  device.max_subgroups = 4;
  EXPECT_EQ(choice(device, {"", 64}), "khr/64");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "-cl-std=CL3.0", build_options(device, {"khr", 64}));

  two_kernels driver;
  driver.api.clGetKernelSubGroupInfo = two_kernels::width_of;
  EXPECT_TRUE(driver.have_64_lanes(device));
  two_kernels::widths[1] = 32;
  EXPECT_FALSE(driver.have_64_lanes(device));
}

TEST(targets, without_the_core_query_the_extensions_is_used_or_else_no_width_is_trusted) {
  description device = device_with({"cl_khr_subgroups"});
  for (const unsigned max_subgroups : {0U, 4U}) {
    device.max_subgroups = max_subgroups;
    const two_kernels driver;
    EXPECT_FALSE(driver.have_64_lanes(device));
    two_kernels::has_extension = true;
    EXPECT_TRUE(driver.have_64_lanes(device));
  }
}

}  // namespace
}  // namespace lanepack::detail
