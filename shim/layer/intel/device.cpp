// The device offers only what the simulator can do, and says that it is simulated.
#include <algorithm>
#include <array>
#include <cstdio>
#include <sstream>

#include "device/quirks.hpp"
#include "layer/intel/hooks.hpp"

namespace lanepack::detail::layer::intel {
namespace {

/// Parts of the names of extensions and features that need images, or other ways to memory.
constexpr std::array<std::string_view, 15> withheld_parts{
    "image",  "_yuv",      "media",          "motion_estimation", "accelerator",
    "_gl_",   "sharing",   "external",       "unified_shared",    "allocations_info",
    "_pipes", "semaphore", "command_buffer", "unloadable",        "matrix_multiply"};

bool is_withheld(std::string_view name) {
  return std::any_of(withheld_parts.begin(), withheld_parts.end(),
                     [&](std::string_view part) { return name.find(part) != name.npos; });
}

template <class Function, class Object>
cl_int offered_names(Function ask, Object object, cl_uint key, const reply& with) {
  std::istringstream all(query_text("clGet*Info", ask, object, key));
  std::string offered;
  for (std::string name; all >> name;) offered += is_withheld(name) ? "" : name + ' ';
  return with.text(offered);
}

template <class Function, class Object>
cl_int offered_versions(Function ask, Object object, cl_uint key, const reply& with) {
  auto all = query_list<cl_name_version>("clGet*Info", ask, object, key);
  all.erase(
      std::remove_if(all.begin(), all.end(), [](auto& each) { return is_withheld(each.name); }),
      all.end());
  return with.list(all);
}

std::string width_text(const char* before) {
  return simulated.width == 0 ? "" : before + std::to_string(simulated.width);
}

cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t capacity, void* out,
                     size_t* size_out) {
  const reply with{capacity, out, size_out};
  if (key == CL_PLATFORM_EXTENSIONS)
    return offered_names(driver.clGetPlatformInfo, platform, key, with);
  if (key == CL_PLATFORM_EXTENSIONS_WITH_VERSION)
    return offered_versions(driver.clGetPlatformInfo, platform, key, with);
  return driver.clGetPlatformInfo(platform, key, capacity, out, size_out);
}

cl_int device_info(cl_device_id device, cl_device_info key, size_t capacity, void* out,
                   size_t* size_out) {
  const reply with{capacity, out, size_out};
  const std::string version =
      query_text("clGetDeviceInfo", driver.clGetDeviceInfo, device, CL_DRIVER_VERSION);
  switch (key) {
    case status_query:
      return with.text("is simulated, under Intel's driver " + version + width_text(", at width "));
    case CL_DRIVER_VERSION:  // Caches of programs, probes and tunings go by it.
      return with.text(version + " lanepack" + width_text("-width") + std::string(simulated_mark));
    case CL_DEVICE_EXTENSIONS:
      return offered_names(driver.clGetDeviceInfo, device, key, with);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
    case CL_DEVICE_OPENCL_C_FEATURES:
      return offered_versions(driver.clGetDeviceInfo, device, key, with);
    case CL_DEVICE_BUILT_IN_KERNELS:
      return with.text("");
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
      return with.bytes(nullptr, 0);
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
    case CL_DEVICE_MAX_SAMPLERS:
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
      return with.value<cl_uint>(0);
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
    case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
      return with.value<cl_ulong>(0);
    default:
      return driver.clGetDeviceInfo(device, key, capacity, out, size_out);
  }
}

/// Puts a refusal in place of a `clCreate*` function.
template <const char* what, class Object, class... Parameters>
void refuse_creation(Object (*&entry)(Parameters...)) {
  entry = [](Parameters... given) -> Object {
    std::fprintf(stderr, "lanepack: the simulator has no %s\n", what);
    cl_int* status = std::get<sizeof...(Parameters) - 1>(std::tuple(given...));
    if (status != nullptr) *status = CL_INVALID_OPERATION;
    return nullptr;
  };
}

constexpr char images[] = "images";
constexpr char samplers[] = "samplers";
constexpr char built_in_kernels[] = "built-in kernels";

}  // namespace

void* extension_function(const char* name) {
  constexpr std::array<std::string_view, 6> need_no_hook{
      "clCreateCommandQueueWithPropertiesKHR", "clGetKernelSubGroupInfoKHR",
      "clGetKernelSuggestedLocalWorkSize",     "clGetKernelSuggestedLocalWorkSizeINTEL",
      "clGetKernelSuggestedLocalWorkSizeKHR",  "clSetProgramSpecializationConstant"};
  if (name == nullptr || driver.clGetExtensionFunctionAddress == nullptr) return nullptr;
  void* own = driver.clGetExtensionFunctionAddress(name);
  if (own == nullptr || std::count(need_no_hook.begin(), need_no_hook.end(), name) != 0) return own;
  void* hook = buffer_extension(name);
  return hook != nullptr ? hook : program_extension(name);
}

void hook_device(cl_icd_dispatch& table) {
  table.clGetPlatformInfo = guarded<platform_info>;
  table.clGetDeviceInfo = guarded<device_info>;
  table.clGetExtensionFunctionAddress = extension_function;
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char* name) {
    return extension_function(name);
  };
  table.clGetSupportedImageFormats = [](cl_context context, cl_mem_flags flags,
                                        cl_mem_object_type type, cl_uint, cl_image_format*,
                                        cl_uint* count) {
    if (count != nullptr) *count = 0;
    return driver.clGetSupportedImageFormats(context, flags, type, 0, nullptr, nullptr);
  };
  refuse_creation<images>(table.clCreateImage);
  refuse_creation<images>(table.clCreateImage2D);
  refuse_creation<images>(table.clCreateImage3D);
  refuse_creation<images>(table.clCreateImageWithProperties);
  refuse_creation<samplers>(table.clCreateSampler);
  refuse_creation<samplers>(table.clCreateSamplerWithProperties);
  refuse_creation<built_in_kernels>(table.clCreateProgramWithBuiltInKernels);
}

}  // namespace lanepack::detail::layer::intel
