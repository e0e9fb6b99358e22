// --like: a transformed device and its platform answer as a GPU would.
#include <algorithm>

#include "layer/core/offer.hpp"
#include "layer/cpu/hooks.hpp"

namespace lanepack::detail::layer::cpu {
namespace {

bool is_disguised(cl_platform_id platform) {
  const auto devices = devices_of(platform);
  return !devices.empty() && std::all_of(devices.begin(), devices.end(), [](cl_device_id device) {
    return offer_for(device).transformed;
  });
}

/// What the driver calls the devices that the application calls `type`.
cl_device_type real_type(cl_device_type type) {
  constexpr cl_device_type both = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
  return (type & both) == 0 || (type & both) == both ? type : type ^ both;
}

cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                  cl_device_id* devices, cl_uint* count) {
  return guard([&] {
    return next.clGetDeviceIDs(platform, is_disguised(platform) ? real_type(type) : type, capacity,
                               devices, count);
  });
}

cl_context context_from_type(const cl_context_properties* properties, cl_device_type type,
                             void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*),
                             void* data, cl_int* status_out) {
  return guard_creation<cl_context>(status_out, [&](cl_context& context) {
    cl_platform_id platform = nullptr;  // The loader's default.
    for (const auto* pair = properties; pair != nullptr && pair[0] != 0; pair += 2) {
      if (pair[0] == CL_CONTEXT_PLATFORM) std::memcpy(&platform, &pair[1], sizeof(platform));
    }
    cl_int status = CL_SUCCESS;
    context = next.clCreateContextFromType(
        properties, is_disguised(platform) ? real_type(type) : type, notify, data, &status);
    return status;
  });
}

cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t capacity, void* out,
                     size_t* size_out) {
  return guard([&] {
    if ((key != CL_PLATFORM_NAME && key != CL_PLATFORM_VENDOR) || !is_disguised(platform))
      return rest.clGetPlatformInfo(platform, key, capacity, out, size_out);
    const maker& made_by = *asked.like->made_by;
    return reply{capacity, out, size_out}.text(key == CL_PLATFORM_NAME ? made_by.platform
                                                                       : made_by.vendor);
  });
}

/// From the vendors' extensions for device attributes. A core stands for a compute unit.
std::optional<cl_uint> vendor_attribute(const device_profile& gpu, cl_device_id device,
                                        cl_device_info key) {
  if (gpu.is_intel()) {
    if (key == CL_DEVICE_IP_VERSION_INTEL) return gpu.version;
    if (key == CL_DEVICE_ID_INTEL) return gpu.device_id;
    if (key == CL_DEVICE_NUM_SLICES_INTEL || key == CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL ||
        key == CL_DEVICE_NUM_THREADS_PER_EU_INTEL)
      return 1;
    if (key == CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL)
      return query<cl_uint>("", next.clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
    return std::nullopt;
  }
  if (key == CL_DEVICE_WAVEFRONT_WIDTH_AMD) return gpu.widest;
  if (key == CL_DEVICE_GFXIP_MAJOR_AMD) return gpu.version / 100;
  if (key == CL_DEVICE_GFXIP_MINOR_AMD) return gpu.version / 10 % 10;
  if (key == CL_DEVICE_PCIE_ID_AMD) return gpu.device_id;
  return std::nullopt;
}

}  // namespace

std::optional<cl_int> answer_as(const device_profile& gpu, cl_device_id device, cl_device_info key,
                                const reply& with) {
  if (const auto number = vendor_attribute(gpu, device, key)) return with.value(*number);
  if (key == CL_DEVICE_FEATURE_CAPABILITIES_INTEL && gpu.is_intel())
    return with.value<cl_bitfield>(0);
  if (key == CL_DEVICE_BOARD_NAME_AMD && !gpu.is_intel()) return with.text(gpu.name);
  if (key == CL_DEVICE_DOUBLE_FP_CONFIG && !gpu.fp64) return with.value<cl_device_fp_config>(0);
  switch (key) {
    case CL_DEVICE_TYPE:
      return with.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_NAME:
      return with.text(gpu.name);
    case CL_DEVICE_VENDOR:
      return with.text(gpu.made_by->vendor);
    case CL_DEVICE_VENDOR_ID:
      return with.value<cl_uint>(gpu.made_by->id);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return with.value(gpu.max_work_group);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return with.list(std::vector(3, gpu.max_work_group));
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return with.value<cl_ulong>(gpu.local_bytes);
    case CL_DEVICE_LOCAL_MEM_TYPE:
      return with.value<cl_device_local_mem_type>(CL_LOCAL);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return with.value<cl_bool>(gpu.integrated);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
      return with.value<cl_uint>(gpu.fp64);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
      return with.value<cl_uint>(1);
    default:
      return std::nullopt;
  }
}

void hook_disguise(cl_icd_dispatch& table) {
  table.clGetDeviceIDs = device_ids;
  table.clCreateContextFromType = context_from_type;
  table.clGetPlatformInfo = platform_info;
}

}  // namespace lanepack::detail::layer::cpu
