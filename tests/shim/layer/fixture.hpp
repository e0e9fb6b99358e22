// The device under test, and programs built on it through the standard API.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "lanepack/device.hpp"
#include "lanepack/handle.hpp"
#include "support/scope.hpp"

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

namespace lanepack::detail {

/// The files in kernels/.
const source_files& layer_test_kernels();
inline std::string text_of(const char* file) { return std::string(layer_test_kernels().at(file)); }

struct workbench {
  cl_device_id device = find_device();
  description described = describe(loader_api(), device);
  cl_context context = create("context", clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  cl_command_queue queue =
      create("queue", clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE);
};

/// Never destroyed, since drivers may be gone by exit.
inline const workbench& bench() {
  static const auto* shared = new workbench;
  return *shared;
}

inline bool is_served() { return bench().described.driver.find("lanepack") != std::string::npos; }
inline bool with_intel() { return environment("LANEPACK_LAYER_INTEL") == "1"; }
inline bool on_a_cpu() { return is_transformed(bench().described); }
/// Under pretend_nvidia.cpp, where lanes cannot talk to each other.
inline bool is_pretended() {
  return bench().described.version.find("PoCL") != std::string::npos &&
         bench().described.compute_capability != 0;
}

/// What the settings promise.
inline cl_uint default_width() {
  const cl_uint asked = std::stoul("0" + environment("LANEPACK_LAYER_WIDTH"));
  return asked != 0 ? asked : with_intel() ? 8 : 32;
}

/// For tests of the subgroups that the layer gives.
class served : public testing::Test {
 protected:
  void SetUp() override {
    if (is_served()) return;
    ASSERT_NE(bench().described.max_subgroups, 0U) << "run this under `lanepack run --width 1`";
    GTEST_SKIP() << "the device has subgroups of its own";
  }
};

inline handle<cl_program> from_source(const std::string& source,
                                      cl_context context = bench().context) {
  const char* text = source.c_str();
  return handle(create("program", clCreateProgramWithSource, context, 1, &text, nullptr));
}

inline std::string build_text(cl_program program, cl_program_build_info key = CL_PROGRAM_BUILD_LOG,
                              cl_device_id device = bench().device) {
  return query_text("clGetProgramBuildInfo", clGetProgramBuildInfo, program, device, key);
}

inline cl_int try_build(cl_program program, const std::string& options = "") {
  return clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
}

inline handle<cl_program> built(const std::string& source, const std::string& options = "") {
  auto program = from_source(source);
  if (try_build(program, options) != CL_SUCCESS) throw error(build_text(program));
  return program;
}

/// The log of a build that has to fail.
inline std::string refusal_of(const std::string& source, const std::string& options) {
  const auto program = from_source(source);
  EXPECT_EQ(try_build(program, options), CL_BUILD_PROGRAM_FAILURE);
  return build_text(program);
}

inline handle<cl_kernel> kernel_of(cl_program program, const char* name = "value") {
  return handle(create(name, clCreateKernel, program, name));
}

template <class T>
buffer upload(std::vector<T> items, cl_context context = bench().context) {
  return buffer(create("buffer", clCreateBuffer, context, CL_MEM_COPY_HOST_PTR,
                       items.size() * sizeof(T), items.data()));
}

template <class T>
std::vector<T> download(cl_mem from, cl_command_queue queue = bench().queue) {
  std::vector<T> items(query<size_t>("size", clGetMemObjectInfo, from, CL_MEM_SIZE) / sizeof(T));
  check(clEnqueueReadBuffer(queue, from, CL_TRUE, 0, items.size() * sizeof(T), items.data(), 0,
                            nullptr, nullptr),
        "clEnqueueReadBuffer");
  return items;
}

/// Starts `groups` work-groups, side by side in x.
inline handle<cl_event> launch(cl_kernel kernel, std::array<size_t, 2> group, size_t groups,
                               const std::vector<cl_mem>& arguments,
                               cl_command_queue queue = bench().queue) {
  for (cl_uint k = 0; k < arguments.size(); ++k)
    check(clSetKernelArg(kernel, k, sizeof(cl_mem), &arguments[k]), "clSetKernelArg");
  const std::array range{group[0] * groups, group[1]};
  cl_event done = nullptr;
  check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, range.data(), group.data(), 0, nullptr,
                               &done),
        "clEnqueueNDRangeKernel");
  return handle(done);
}

/// What one work-item of the kernel writes.
inline cl_uint value_of(cl_kernel kernel) {
  const buffer out = upload<cl_uint>({12345});
  launch(kernel, {1, 1}, 1, {out});
  return download<cl_uint>(out)[0];
}
inline cl_uint value_of(cl_program program) { return value_of(kernel_of(program)); }

inline size_t subgroup_query(cl_kernel kernel, cl_kernel_sub_group_info key,
                             const std::vector<size_t>& input = {64}) {
  return query<size_t>("clGetKernelSubGroupInfo", clGetKernelSubGroupInfo, kernel, bench().device,
                       key, input.size() * sizeof(size_t), input.data());
}

inline size_t width_of(cl_program program) {
  return subgroup_query(kernel_of(program), CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE);
}

}  // namespace lanepack::detail
