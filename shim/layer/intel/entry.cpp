// To an ICD loader this library is a driver. It opens Intel's, and puts its hooks in the table that
// all of that driver's objects point to. A loader layer would come too late to choose the driver's
// mode, and some loaders ignore layers.
#include <dlfcn.h>

#include <cstdio>
#include <fstream>

#include "base/system/environment.hpp"
#include "device/architecture.hpp"
#include "layer/intel/hooks.hpp"
#include "layer/intel/mode.hpp"

namespace lanepack::detail::layer::intel {
namespace {

/// An old driver takes a product that it does not know for its oldest.
void require_the_gpu(cl_platform_id platform) {
  cl_device_id device = nullptr;
  check(driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr), "clGetDeviceIDs");
  const description described = describe(driver, device);
  if (lineage_of(described).architecture != simulated.gpu->generation) {
    throw error("Intel's driver " + described.driver + " cannot present " +
                std::string(simulated.gpu->target));
  }
}

cl_platform_id start_driver() {
  simulated = read_simulation();
  const auto find = reinterpret_cast<void* (*)(const char*)>(
      dlsym(open_driver(*simulated.gpu), "clGetExtensionFunctionAddress"));
  const auto list = reinterpret_cast<decltype(driver.clGetPlatformIDs)>(
      find == nullptr ? nullptr : find("clIcdGetPlatformIDsKHR"));
  cl_platform_id platform = nullptr;
  if (list == nullptr || list(1, &platform, nullptr) != CL_SUCCESS || platform == nullptr) {
    throw error(find_driver(*simulated.gpu) + " cannot present " +
                std::string(simulated.gpu->target) +
                (simulated.gpu->isa == simulator::family::gen9
                     ? "; a new driver needs intel-opencl-icd-legacy for that"
                     : ""));
  }

  // Newer headers have a longer table than the driver's.
  cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(platform);
  std::memcpy(&driver, &table,
              offsetof(cl_icd_dispatch, clSetContextDestructorCallback) + sizeof(void*));
  require_the_gpu(platform);
  for (const auto hook : {hook_device, hook_events, hook_buffers, hook_transfers,
                          hook_shared_memory, hook_programs, hook_kernels, hook_launches})
    hook(table);
  return platform;
}

cl_int list_platforms(cl_uint capacity, cl_platform_id* out, cl_uint* count) {
  static auto* const platform = []() -> cl_platform_id {
    try {
      return start_driver();
    } catch (const std::exception& failure) {
      report_failure(failure.what());
      return nullptr;
    }
  }();
  if (count != nullptr) *count = platform != nullptr ? 1 : 0;
  if (out != nullptr && capacity != 0) *out = platform;
  return platform != nullptr ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int ask_platform(cl_platform_id platform, cl_platform_info key, size_t capacity, void* out,
                    size_t* size_out) {
  return (*reinterpret_cast<cl_icd_dispatch**>(platform))
      ->clGetPlatformInfo(platform, key, capacity, out, size_out);
}

}  // namespace

void report_failure(const std::string& cause) {
  std::fprintf(stderr, "lanepack: %s\n", cause.c_str());
  std::ofstream(environment(failures_variable), std::ios::app) << '\n';
}

}  // namespace lanepack::detail::layer::intel

void* clGetExtensionFunctionAddress(const char* func_name) {
  using namespace lanepack::detail::layer::intel;
  const std::string_view name = func_name == nullptr ? "" : func_name;
  if (name == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(list_platforms);
  if (name == "clGetPlatformInfo") return reinterpret_cast<void*>(ask_platform);
  return extension_function(func_name);
}
