// A layer that makes PoCL's pthread device look like an NVIDIA GPU. Under it, lanepack's layer can
// be tested with no GPU, in all that needs no PTX instruction: widths, queries and blocks.
#include <CL/cl_layer.h>

#include "layer/core/hooks.hpp"

using namespace lanepack::detail;
using layer::reply;

namespace {

cl_icd_dispatch driver;

cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t capacity, void* out,
                     size_t* size_out) {
  if (key == CL_PLATFORM_NAME) return reply{capacity, out, size_out}.text("NVIDIA CUDA");
  return driver.clGetPlatformInfo(platform, key, capacity, out, size_out);
}

cl_int device_info(cl_device_id device, cl_device_info key, size_t capacity, void* out,
                   size_t* size_out) {
  const reply with{capacity, out, size_out};
  std::string name(1024, '\0');
  driver.clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
  if (name.rfind("pthread", 0) == 0) {
    if (key == CL_DEVICE_EXTENSIONS) return with.text("cl_nv_device_attribute_query");
    if (key == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) return with.value<cl_uint>(9);
    if (key == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV) return with.value<cl_uint>(0);
  }
  return driver.clGetDeviceInfo(device, key, capacity, out, size_out);
}

/// The tests pass one string, which ends with a zero.
cl_program create_program(cl_context context, cl_uint /*count*/, const char** texts,
                          const size_t* /*sizes*/, cl_int* status) {
  std::string source = texts[0];
  const auto replace = [&](std::string_view old, const char* with) {
    const size_t at = source.find(old);
    if (at != std::string::npos) source.replace(at, old.size(), with);
  };
  replace("!defined(__NVPTX__)", "0");
  replace("__asm__(\"mov.u32 %0, %%laneid;\" : \"=r\"(lane))", "lane = get_local_id(0)");
  const char* text = source.c_str();
  return driver.clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

}  // namespace

cl_int clGetLayerInfo(cl_layer_info key, size_t capacity, void* out, size_t* size_out) {
  if (key != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return reply{capacity, out, size_out}.value<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_out,
                   const cl_icd_dispatch** table_out) {
  static cl_icd_dispatch table{};
  std::memcpy(&driver, target, std::min(sizeof(driver), entries * sizeof(void*)));
  table.clGetPlatformInfo = platform_info;
  table.clGetDeviceInfo = device_info;
  table.clCreateProgramWithSource = create_program;
  *entries_out = sizeof(table) / sizeof(void*);
  *table_out = &table;
  return CL_SUCCESS;
}
