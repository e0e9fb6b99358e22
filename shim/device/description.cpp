#include "device/description.hpp"

#include <iterator>
#include <sstream>
#include <tuple>

#include "device/quirks.hpp"

namespace lanepack::detail {

std::string why_nothing_builds(const description& device) {
  // Mesa's Clover is one.
  if (device.version.rfind("OpenCL 1.0", 0) == 0 || device.version.rfind("OpenCL 1.1", 0) == 0)
    return "it has " + device.version.substr(0, 10) + ", and lanepack needs OpenCL 1.2";
  return device.has_compiler ? "" : "its driver has no compiler for OpenCL C";
}

std::string why_no_algorithm_builds(const description& device) {
  if (!lacks_addresses(device)) return why_nothing_builds(device);
  return "they cast pointers, which clvk allows only with CLVK_PHYSICAL_ADDRESSING=1 and "
         "CLVK_SPIRV_ARCH=spir64";
}

// Vendors count compute units differently, so an integrated GPU may have several times those of a
// discrete one.
bool is_preferred(const description& a, const description& b) {
  const auto merit = [](const description& d) {
    return std::tuple(why_no_algorithm_builds(d).empty(), d.kind == "gpu",
                      d.kind == "gpu" && !d.shares_memory, d.compute_units);
  };
  return merit(a) > merit(b);
}

description describe(const cl_icd_dispatch& api, cl_device_id device) {
  const auto text = [&](cl_device_info key) {
    return query_text("clGetDeviceInfo", api.clGetDeviceInfo, device, key);
  };
  const auto get = [&](auto zero, cl_device_info key) {
    return query<decltype(zero)>("clGetDeviceInfo", api.clGetDeviceInfo, device, key);
  };

  description d;
  d.name = text(CL_DEVICE_NAME);
  d.vendor = text(CL_DEVICE_VENDOR);
  d.platform = query_text("clGetPlatformInfo", api.clGetPlatformInfo,
                          get(cl_platform_id{}, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
  d.version = text(CL_DEVICE_VERSION);
  d.driver = text(CL_DRIVER_VERSION);

  // Oclgrind claims every type at once; it runs on a CPU.
  const auto type = get(cl_device_type{}, CL_DEVICE_TYPE);
  d.kind = (type & CL_DEVICE_TYPE_CPU) ? "cpu" : (type & CL_DEVICE_TYPE_GPU) ? "gpu" : "other";

  std::istringstream extensions(text(CL_DEVICE_EXTENSIONS));
  d.extensions = {std::istream_iterator<std::string>(extensions), {}};

  d.compute_units = get(cl_uint{}, CL_DEVICE_MAX_COMPUTE_UNITS);
  d.max_work_group = get(size_t{}, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  d.local_bytes = get(cl_ulong{}, CL_DEVICE_LOCAL_MEM_SIZE);
  d.global_bytes = get(cl_ulong{}, CL_DEVICE_GLOBAL_MEM_SIZE);
  d.max_allocation = get(cl_ulong{}, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  d.has_compiler = get(cl_bool{}, CL_DEVICE_COMPILER_AVAILABLE) != CL_FALSE;
  d.address_bits = get(cl_uint{}, CL_DEVICE_ADDRESS_BITS);

  const auto single = get(cl_device_fp_config{}, CL_DEVICE_SINGLE_FP_CONFIG);
  d.fp64 = d.has("cl_khr_fp64");
  d.float_subnormals = (single & CL_FP_DENORM) != 0;
  d.exact_float_division =
      (single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0 || hides_exact_float_division(d);

  // OpenCL 2.0 deprecated the query, so a device may refuse it.
  cl_bool unified = CL_FALSE;
  check_memory(
      api.clGetDeviceInfo(device, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, nullptr),
      "clGetDeviceInfo");
  d.shares_memory = d.kind == "cpu" || (d.kind == "gpu" && unified != CL_FALSE);

  // A device older than OpenCL 2.1 refuses the query, which leaves 0.
  check_memory(api.clGetDeviceInfo(device, CL_DEVICE_MAX_NUM_SUB_GROUPS, sizeof(cl_uint),
                                   &d.max_subgroups, nullptr),
               "clGetDeviceInfo");
  if (d.has("cl_intel_required_subgroup_size")) {
    const auto widths = query_list<size_t>("clGetDeviceInfo", api.clGetDeviceInfo, device,
                                           CL_DEVICE_SUB_GROUP_SIZES_INTEL);
    d.pinnable_widths = {widths.begin(), widths.end()};
  }
  if (d.has("cl_nv_device_attribute_query")) {
    d.compute_capability = 10 * get(cl_uint{}, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                           get(cl_uint{}, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
  if (d.has("cl_amd_device_attribute_query") && d.kind == "gpu") {
    d.wave_width = get(cl_uint{}, CL_DEVICE_WAVEFRONT_WIDTH_AMD);
  }
  if (d.has("cl_intel_device_attribute_query") && d.kind == "gpu") {
    d.intel_ip_version = get(cl_uint{}, CL_DEVICE_IP_VERSION_INTEL);
  }
  if (d.kind == "cpu") d.vector_bits = 32 * get(cl_uint{}, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  return d;
}

}  // namespace lanepack::detail
