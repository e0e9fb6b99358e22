#include "device/trial.hpp"

#include <array>

#include "device/sources.hpp"

namespace lanepack::detail {

std::string to_string(const shape& group) {
  std::string text = std::to_string(group.x);
  if (group.y * group.z > 1) text += "x" + std::to_string(group.y);
  if (group.z > 1) text += "x" + std::to_string(group.z);
  return text;
}

trial::trial(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
             const std::string& source, const std::string& options)
    : trial(api, context, device, nullptr) {
  own_program_.reset(program_ = build_source(api, context, device, source, options));
}

trial::trial(const cl_icd_dispatch& api, cl_context context, cl_device_id device, cl_program built)
    : api_(api),
      context_(context),
      device_(device),
      program_(built),
      own_program_(nullptr, api.clReleaseProgram),
      queue_(create("clCreateCommandQueue", api.clCreateCommandQueue, context, device, 0),
             api.clReleaseCommandQueue) {}

owned<cl_kernel> trial::make_kernel(const char* name) const {
  return {create("clCreateKernel", api_.clCreateKernel, program_, name), api_.clReleaseKernel};
}

size_t trial::max_work_group(const char* kernel) const {
  return query<size_t>("clGetKernelWorkGroupInfo", api_.clGetKernelWorkGroupInfo,
                       make_kernel(kernel).get(), device_, CL_KERNEL_WORK_GROUP_SIZE);
}

void trial::run(const char* kernel, const shape& group, size_t groups,
                const std::vector<argument>& arguments) const {
  const auto made = make_kernel(kernel);
  std::vector<owned<cl_mem>> buffers;
  for (const auto& [data, bytes] : arguments) {
    const auto index = static_cast<cl_uint>(buffers.size());
    cl_mem buffer = data == nullptr ? nullptr
                                    : create("clCreateBuffer", api_.clCreateBuffer, context_,
                                             CL_MEM_COPY_HOST_PTR, bytes, data);
    buffers.emplace_back(buffer, api_.clReleaseMemObject);
    check(data == nullptr ? api_.clSetKernelArg(made.get(), index, bytes, nullptr)
                          : api_.clSetKernelArg(made.get(), index, sizeof(cl_mem), &buffer),
          "clSetKernelArg");
  }
  const std::array local{group.x, group.y, group.z};
  const std::array global{group.x * groups, group.y, group.z};
  check(api_.clEnqueueNDRangeKernel(queue_.get(), made.get(), 3, nullptr, global.data(),
                                    local.data(), 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  for (size_t k = 0; k < arguments.size(); ++k) {
    if (buffers[k] == nullptr) continue;
    check(api_.clEnqueueReadBuffer(queue_.get(), buffers[k].get(), CL_TRUE, 0, arguments[k].bytes,
                                   arguments[k].data, 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
  }
}

}  // namespace lanepack::detail
