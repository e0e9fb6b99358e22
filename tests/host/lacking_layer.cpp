// A loader layer under which a device has no fp64, and flushes float subnormals.
#include <CL/cl_layer.h>

#include "layer/core/hooks.hpp"

using lanepack::detail::layer::reply;

namespace {

cl_icd_dispatch driver;

cl_int device_info(cl_device_id device, cl_device_info key, size_t capacity, void* out,
                   size_t* size_out) {
  const reply with{capacity, out, size_out};
  if (key == CL_DEVICE_EXTENSIONS) return with.text("");
  if (key == CL_DEVICE_SINGLE_FP_CONFIG)
    return with.value<cl_device_fp_config>(CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST);
  return driver.clGetDeviceInfo(device, key, capacity, out, size_out);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  const std::string flushing = options + std::string(" -cl-denorms-are-zero");
  return driver.clBuildProgram(program, count, devices, flushing.c_str(), notify, data);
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
  table.clGetDeviceInfo = device_info;
  table.clBuildProgram = build;
  *entries_out = sizeof(table) / sizeof(void*);
  *table_out = &table;
  return CL_SUCCESS;
}
