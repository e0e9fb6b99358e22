// What a transformed device says that it has.
#include <algorithm>

#include "layer/core/offer.hpp"
#include "layer/cpu/hooks.hpp"
#include "transform/abi/protocol.hpp"

namespace lanepack::detail::layer::cpu {
namespace {

bool lacks_fp64() { return asked.like != nullptr && !asked.like->fp64; }

/// The driver's subgroups are replaced. The others would let a kernel reach it untransformed.
bool is_hidden(std::string_view name) {
  const auto has = [&](const char* part) { return name.find(part) != std::string_view::npos; };
  return has("subgroup") || has("command_buffer") || has("spir") || has("il_program") ||
         has("float_atomics") || has("__opencl_c_ext_") || has("extended_bit_ops") ||
         has("dot_product") || (has("fp64") && lacks_fp64());
}

std::vector<cl_name_version> names_of(cl_device_id device, cl_device_info key) {
  std::vector<std::string> added(transform::features.begin(), transform::features.end());
  cl_version version = CL_MAKE_VERSION(3, 0, 0);
  if (key != CL_DEVICE_OPENCL_C_FEATURES) {
    added = offer_for(device).extensions();
    added.emplace_back("cl_khr_fp16");
    if (asked.like != nullptr)
      added.emplace_back(asked.like->is_intel() ? "cl_intel_device_attribute_query"
                                                : "cl_amd_device_attribute_query");
    version = CL_MAKE_VERSION(1, 0, 0);
  }
  auto names = query_list<cl_name_version>("", next.clGetDeviceInfo, device, key);
  const auto goes = [&](const cl_name_version& entry) {
    return is_hidden(entry.name) || std::count(added.begin(), added.end(), entry.name) != 0;
  };
  names.erase(std::remove_if(names.begin(), names.end(), goes), names.end());
  return with_names(names, added, version);
}

}  // namespace

cl_int device_info(cl_device_id device, cl_device_info key, size_t capacity, void* out,
                   size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    if (!offer_for(device).transformed)
      return rest.clGetDeviceInfo(device, key, capacity, out, size_out);
    if (const auto status =
            asked.like != nullptr ? answer_as(*asked.like, device, key, with) : std::nullopt)
      return *status;
    switch (key) {
      case CL_DEVICE_EXTENSIONS: {
        std::vector<std::string> names;
        for (const auto& entry : names_of(device, CL_DEVICE_EXTENSIONS_WITH_VERSION))
          names.emplace_back(entry.name);
        return with.text(with_names("", names));
      }
      case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      case CL_DEVICE_OPENCL_C_FEATURES:
        return with.list(names_of(device, key));
      case CL_DEVICE_IL_VERSION:
        return with.text("");
      case CL_DEVICE_ILS_WITH_VERSION:
        return with.bytes(nullptr, 0);
      case CL_DEVICE_HALF_FP_CONFIG:
        return with.value<cl_device_fp_config>(CL_FP_DENORM | CL_FP_INF_NAN |
                                               CL_FP_ROUND_TO_NEAREST);
      case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
      case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
      case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
      case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
      case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
        return with.value<cl_uint>(1);  // One element, or CL_TRUE.
      case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
      case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
        return with.value<size_t>(65536);
      default:
        return rest.clGetDeviceInfo(device, key, capacity, out, size_out);
    }
  });
}

}  // namespace lanepack::detail::layer::cpu
