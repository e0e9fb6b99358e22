// For tests that run under `lanepack run --simulate`.
#pragma once

#include <numeric>

#include "shim/layer/fixture.hpp"

#define EXPECT_OK(call) EXPECT_EQ(call, CL_SUCCESS)

namespace lanepack::detail {

using words = std::vector<cl_uint>;

/// The files in kernels/.
const source_files& simulated_kernels();
inline std::string simulated_source(const char* file) {
  return std::string(simulated_kernels().at(file));
}

/// Each file is built once.
inline handle<cl_kernel> kernel_in(const char* file, const char* name,
                                   const std::string& options = "") {
  static auto& programs = *new std::map<std::string, handle<cl_program>>;
  auto& program = programs[file + options];
  if (program == nullptr) program = built(simulated_source(file), "-cl-std=CL3.0 " + options);
  return kernel_of(program, name);
}

inline words counting(size_t size, cl_uint first = 0) {
  words all(size);
  std::iota(all.begin(), all.end(), first);
  return all;
}

template <class T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  check(clSetKernelArg(kernel, index, sizeof(T), &value), "clSetKernelArg");
}
inline void set_argument(cl_kernel kernel, cl_uint index, const buffer& memory) {
  set_argument<cl_mem>(kernel, index, memory);
}

inline cl_int try_launch(cl_kernel kernel, size_t items, cl_command_queue queue = bench().queue,
                         const std::vector<cl_event>& after = {}, cl_event* done = nullptr) {
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, after.size(),
                                after.empty() ? nullptr : after.data(), done);
}

/// Adds `step` to each of the buffer's words.
inline handle<cl_event> add_to(cl_mem items, cl_uint step, cl_command_queue queue = bench().queue,
                               const std::vector<cl_event>& after = {}) {
  const auto kernel = kernel_in("memory.cl", "add");
  set_argument(kernel, 0, items);
  set_argument(kernel, 1, step);
  cl_event done = nullptr;
  check(try_launch(kernel, query<size_t>("size", clGetMemObjectInfo, items, CL_MEM_SIZE) / 4, queue,
                   after, &done),
        "launch");
  return handle(done);
}

inline handle<cl_event> new_user_event() {
  return handle(create("event", clCreateUserEvent, bench().context));
}

inline cl_int status_of(cl_event event) {
  return query<cl_int>("status", clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

inline handle<cl_command_queue> another_queue(cl_command_queue_properties properties = 0,
                                              cl_context context = bench().context) {
  return handle(create("queue", clCreateCommandQueue, context, bench().device, properties));
}

}  // namespace lanepack::detail
