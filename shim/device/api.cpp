#include "device/api.hpp"

namespace lanepack {
namespace {

std::string status_name(int status) {
#define LP_NAME(code) \
  case code:          \
    return #code
  switch (status) {
    LP_NAME(CL_DEVICE_NOT_FOUND);
    LP_NAME(CL_DEVICE_NOT_AVAILABLE);
    LP_NAME(CL_COMPILER_NOT_AVAILABLE);
    LP_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    LP_NAME(CL_OUT_OF_RESOURCES);
    LP_NAME(CL_OUT_OF_HOST_MEMORY);
    LP_NAME(CL_MEM_COPY_OVERLAP);
    LP_NAME(CL_BUILD_PROGRAM_FAILURE);
    LP_NAME(CL_MAP_FAILURE);
    LP_NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET);
    LP_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    LP_NAME(CL_COMPILE_PROGRAM_FAILURE);
    LP_NAME(CL_LINKER_NOT_AVAILABLE);
    LP_NAME(CL_LINK_PROGRAM_FAILURE);
    LP_NAME(CL_INVALID_VALUE);
    LP_NAME(CL_INVALID_DEVICE_TYPE);
    LP_NAME(CL_INVALID_PLATFORM);
    LP_NAME(CL_INVALID_DEVICE);
    LP_NAME(CL_INVALID_CONTEXT);
    LP_NAME(CL_INVALID_QUEUE_PROPERTIES);
    LP_NAME(CL_INVALID_COMMAND_QUEUE);
    LP_NAME(CL_INVALID_HOST_PTR);
    LP_NAME(CL_INVALID_MEM_OBJECT);
    LP_NAME(CL_INVALID_BINARY);
    LP_NAME(CL_INVALID_BUILD_OPTIONS);
    LP_NAME(CL_INVALID_PROGRAM);
    LP_NAME(CL_INVALID_PROGRAM_EXECUTABLE);
    LP_NAME(CL_INVALID_KERNEL_NAME);
    LP_NAME(CL_INVALID_KERNEL_DEFINITION);
    LP_NAME(CL_INVALID_KERNEL);
    LP_NAME(CL_INVALID_ARG_INDEX);
    LP_NAME(CL_INVALID_ARG_VALUE);
    LP_NAME(CL_INVALID_ARG_SIZE);
    LP_NAME(CL_INVALID_KERNEL_ARGS);
    LP_NAME(CL_INVALID_WORK_DIMENSION);
    LP_NAME(CL_INVALID_WORK_GROUP_SIZE);
    LP_NAME(CL_INVALID_WORK_ITEM_SIZE);
    LP_NAME(CL_INVALID_GLOBAL_OFFSET);
    LP_NAME(CL_INVALID_EVENT_WAIT_LIST);
    LP_NAME(CL_INVALID_EVENT);
    LP_NAME(CL_INVALID_OPERATION);
    LP_NAME(CL_INVALID_BUFFER_SIZE);
    LP_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
    LP_NAME(CL_INVALID_PROPERTY);
    LP_NAME(CL_INVALID_COMPILER_OPTIONS);
    LP_NAME(CL_INVALID_LINKER_OPTIONS);
    default:
      return "status " + std::to_string(status);
  }
#undef LP_NAME
}

}  // namespace

opencl_error::opencl_error(const std::string& call, int status)
    : error(call + " failed with " + status_name(status)), status_(status) {}

const cl_icd_dispatch& detail::loader_api() {
  static const cl_icd_dispatch table = [] {
    cl_icd_dispatch api{};
    api.clGetPlatformInfo = clGetPlatformInfo;
    api.clGetDeviceInfo = clGetDeviceInfo;
    api.clCreateCommandQueue = clCreateCommandQueue;
    api.clReleaseCommandQueue = clReleaseCommandQueue;
    api.clCreateBuffer = clCreateBuffer;
    api.clReleaseMemObject = clReleaseMemObject;
    api.clCreateProgramWithSource = clCreateProgramWithSource;
    api.clBuildProgram = clBuildProgram;
    api.clGetProgramBuildInfo = clGetProgramBuildInfo;
    api.clReleaseProgram = clReleaseProgram;
    api.clCreateKernel = clCreateKernel;
    api.clCreateKernelsInProgram = clCreateKernelsInProgram;
    api.clGetKernelSubGroupInfo = clGetKernelSubGroupInfo;
    api.clSetKernelArg = clSetKernelArg;
    api.clGetKernelWorkGroupInfo = clGetKernelWorkGroupInfo;
    api.clReleaseKernel = clReleaseKernel;
    api.clEnqueueNDRangeKernel = clEnqueueNDRangeKernel;
    api.clEnqueueReadBuffer = clEnqueueReadBuffer;
    api.clFinish = clFinish;
    return api;
  }();
  return table;
}

}  // namespace lanepack
