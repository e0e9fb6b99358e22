// Queries of devices and platforms.
#include <algorithm>

#include "layer/core/offer.hpp"

namespace lanepack::detail::layer {
namespace {

cl_int device_info(cl_device_id device, cl_device_info key, size_t capacity, void* out,
                   size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const auto text = [&] { return query_text("", next.clGetDeviceInfo, device, key); };
    const auto list = [&] {
      return query_list<cl_name_version>("", next.clGetDeviceInfo, device, key);
    };
    const offer given = offer_for(device);
    if (key == status_query) return with.text(given.status);
    switch (given ? key : 0) {
      case CL_DEVICE_EXTENSIONS:
        return with.text(with_names(text(), given.extensions()));
      case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return with.list(with_names(list(), given.extensions()));
      case CL_DEVICE_OPENCL_C_FEATURES:
        return with.list(with_names(list(), {"__opencl_c_subgroups"}, CL_MAKE_VERSION(3, 0, 0)));
      case CL_DRIVER_VERSION:
        return with.text(with_names(text(), {signature(given.transformed)}));
      case CL_DEVICE_MAX_NUM_SUB_GROUPS:
        return with.value<cl_uint>((given.max_work_group + given.width - 1) / given.width);
      case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
        // Warps always make it. Their parts do from Volta on.
        return with.value<cl_bool>(given.width == 32 || given.compute_capability >= 70);
      case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
        if (given.intel) return with.list(given.widths());
    }
    return next.clGetDeviceInfo(device, key, capacity, out, size_out);
  });
}

/// A platform lists the extensions that all its devices have.
cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t capacity, void* out,
                     size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const bool lists = key == CL_PLATFORM_EXTENSIONS || key == CL_PLATFORM_EXTENSIONS_WITH_VERSION;
    const auto devices = lists ? devices_of(platform) : std::vector<cl_device_id>{};
    if (devices.empty() || !std::all_of(devices.begin(), devices.end(), offer_for))
      return next.clGetPlatformInfo(platform, key, capacity, out, size_out);
    const auto names = offer_for(devices.front()).extensions();
    if (key == CL_PLATFORM_EXTENSIONS)
      return with.text(with_names(query_text("", next.clGetPlatformInfo, platform, key), names));
    return with.list(
        with_names(query_list<cl_name_version>("", next.clGetPlatformInfo, platform, key), names));
  });
}

}  // namespace

void hook_devices(cl_icd_dispatch& table) {
  table.clGetDeviceInfo = device_info;
  table.clGetPlatformInfo = platform_info;
}

}  // namespace lanepack::detail::layer
