// Apart from api.cpp, which the layer uses without linking a loader.
#include "base/system/process.hpp"
#include "device/api.hpp"

namespace lanepack {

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
    // Linking this one would keep the program from starting with a library older than OpenCL 2.1.
    api.clGetKernelSubGroupInfo = reinterpret_cast<decltype(&clGetKernelSubGroupInfo)>(
        opencl_symbol("clGetKernelSubGroupInfo"));
    api.clGetExtensionFunctionAddressForPlatform = clGetExtensionFunctionAddressForPlatform;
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
