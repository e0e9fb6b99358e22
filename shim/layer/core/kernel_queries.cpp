// Queries of kernels.
#include <algorithm>
#include <array>

#include "layer/core/prelude.hpp"
#include "layer/core/programs.hpp"

namespace lanepack::detail::layer {
namespace {

/// A kernel on a device.
struct placed_kernel {
  /// With no device named, the program must have just one. Errors are left for the driver to find.
  placed_kernel(cl_kernel kernel, cl_device_id named) : kernel(kernel), device(named) {
    cl_program program = program_of(kernel);
    if (const auto record = record_of(program)) {
      // Each transformed kernel has a width of its own.
      built_width = record->transformation
                        ? ask<size_t>(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
                        : record->width;
    }
    if (device == nullptr && program != nullptr)
      next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id), &device, nullptr);
    if (device != nullptr) given = offer_for(device);
  }

  size_t width() const { return built_width != 0 ? built_width : given.width; }
  size_t count_in(size_t work_items) const { return (work_items + width() - 1) / width(); }

  template <class T>
  T ask(cl_kernel_work_group_info key) const {
    return query<T>("", shown.clGetKernelWorkGroupInfo, kernel, device, key);
  }

  cl_kernel kernel;
  cl_device_id device;
  size_t built_width = 0;
  offer given;
};

/// With intel_reqd_sub_group_size back in place of what required_width.h made of it.
std::string attributes_of(cl_kernel kernel) {
  constexpr std::string_view hint = "work_group_size_hint";
  std::string text = query_text("", next.clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES);
  const size_t begin = text.find(hint);
  const size_t end = text.find(')', begin);
  if (end == std::string::npos || text.find(required_mark, begin) > end) return text;
  const size_t comma = text.find(',', begin);
  return text.erase(comma, end - comma).replace(begin, hint.size(), width_attribute);
}

using extents = std::array<size_t, 3>;

bool holds_extents(size_t bytes) {
  return bytes != 0 && bytes <= sizeof(extents) && bytes % sizeof(size_t) == 0;
}

/// A work-group of `count` subgroups that the kernel can run with, or zeros.
extents group_of(const placed_kernel& placed, size_t count) {
  const auto fixed = placed.ask<extents>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (fixed[0] != 0)
    return placed.count_in(fixed[0] * fixed[1] * fixed[2]) == count ? fixed : extents{};
  const bool fits =
      count != 0 && count <= placed.ask<size_t>(CL_KERNEL_WORK_GROUP_SIZE) / placed.width();
  return fits ? extents{count * placed.width(), 1, 1} : extents{};
}

cl_int answer(const placed_kernel& placed, cl_kernel_sub_group_info key, size_t input_size,
              const void* input, const reply& with) {
  // The driver judges the kernel and the device here.
  const auto most_work_items = placed.ask<size_t>(CL_KERNEL_WORK_GROUP_SIZE);
  extents group{1, 1, 1};
  switch (key) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
      if (input == nullptr || !holds_extents(input_size)) return CL_INVALID_VALUE;
      std::memcpy(group.data(), input, input_size);
      return with.value(key == CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE
                            ? placed.width()
                            : placed.count_in(group[0] * group[1] * group[2]));
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
      // The room for the answer says how many dimensions it has.
      const size_t bytes =
          with.out != nullptr ? std::min(with.capacity, sizeof(group)) : sizeof(group);
      if (input == nullptr || input_size != sizeof(size_t) || !holds_extents(bytes))
        return CL_INVALID_VALUE;
      group = group_of(placed, *static_cast<const size_t*>(input));
      for (size_t k = bytes / sizeof(size_t); k < group.size(); ++k) {
        if (group[k] > 1) group = {};
      }
      return with.bytes(group.data(), bytes);
    }
    case CL_KERNEL_MAX_NUM_SUB_GROUPS:
      return with.value(placed.count_in(most_work_items));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
      return with.value<size_t>(0);  // OpenCL C has no way to require a number.
    case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
      if (!placed.given.intel) break;
      const bool required =
          query_text("", shown.clGetKernelInfo, placed.kernel, CL_KERNEL_ATTRIBUTES)
              .find(width_attribute) != std::string::npos;
      return with.value<size_t>(required ? placed.width() : 0);
  }
  return CL_INVALID_VALUE;
}

/// `Entry` is the core function or the extension's, for a device that is left alone.
template <auto Entry>
cl_int subgroup_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info key,
                     size_t input_size, const void* input, size_t capacity, void* out,
                     size_t* size_out) {
  return guard([&] {
    const placed_kernel placed(kernel, device);
    if (placed.given) return answer(placed, key, input_size, input, {capacity, out, size_out});
    return (next.*Entry)(kernel, device, key, input_size, input, capacity, out, size_out);
  });
}
constexpr auto core_subgroup_info = subgroup_info<&cl_icd_dispatch::clGetKernelSubGroupInfo>;
constexpr auto khr_subgroup_info = subgroup_info<&cl_icd_dispatch::clGetKernelSubGroupInfoKHR>;

cl_int work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info key,
                       size_t capacity, void* out, size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    if (key == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE) {
      // Programs take this for the width. Those with no subgroups keep the driver's advice.
      const placed_kernel placed(kernel, device);
      if (placed.built_width != 0 &&
          query<size_t>("", next.clGetKernelWorkGroupInfo, kernel, placed.device, key) != 0)
        return with.value(placed.width());
    }
    // What is spilled lies in private memory.
    if (key == CL_KERNEL_SPILL_MEM_SIZE_INTEL && placed_kernel(kernel, device).given.intel)
      key = CL_KERNEL_PRIVATE_MEM_SIZE;
    return next.clGetKernelWorkGroupInfo(kernel, device, key, capacity, out, size_out);
  });
}

cl_int kernel_info(cl_kernel kernel, cl_kernel_info key, size_t capacity, void* out,
                   size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    cl_program program = program_of(kernel);
    if (record_of(program)) {
      if (key == CL_KERNEL_PROGRAM) return with.value(program);
      if (key == CL_KERNEL_ATTRIBUTES) return with.text(attributes_of(kernel));
    }
    return next.clGetKernelInfo(kernel, key, capacity, out, size_out);
  });
}

void* extension_function(cl_platform_id platform, const char* name) {
  if (name != nullptr && std::strcmp(name, "clGetKernelSubGroupInfoKHR") == 0) {
    for (cl_device_id device : devices_of(platform)) {
      if (offer_for(device)) return reinterpret_cast<void*>(khr_subgroup_info);
    }
  }
  return next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

void hook_kernel_queries(cl_icd_dispatch& table) {
  table.clGetKernelSubGroupInfo = core_subgroup_info;
  table.clGetKernelSubGroupInfoKHR = khr_subgroup_info;
  table.clGetKernelWorkGroupInfo = work_group_info;
  table.clGetKernelInfo = kernel_info;
  table.clGetExtensionFunctionAddressForPlatform = extension_function;
}

}  // namespace lanepack::detail::layer
