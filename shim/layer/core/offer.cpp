#include "layer/core/offer.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "device/quirks.hpp"

namespace lanepack::detail::layer {
namespace {

/// For a device that no server takes.
offer usual_offer(const description& device) {
  offer made;
  if (has_subgroups(device)) {
    made.status = "has subgroups of its own, and is left as it is";
  } else if (asked.width == 1) {
    made.width = 1;
    made.backend = "LP_DETAIL_BACKEND_ONE_LANE";
    made.status = "gets subgroups of one lane";
  } else {
    made.status =
        "has no hardware subgroups, so the layer advertises none. The lp_ functions of "
        "lanepack/subgroup.h work here, and ";
    made.status += runs_transformed_code(device)
                       ? "--width 8, 16, 32 or 64 gives subgroups by a compiler transform"
                       : "--width 1 gives subgroups of one lane";
  }
  return made;
}

offer decide(const description& device) {
  std::optional<offer> made;
  for (const auto server : servers) {
    if (!made) made = server(device);
  }
  if (!made) made = usual_offer(device);
  if (made->max_work_group == 0) made->max_work_group = device.max_work_group;
  if (asked.checks != 0 && !made->transformed) made->status += "; it is not checked";
  return *made;
}

}  // namespace

bool has_subgroups(const description& device) {
  return device.max_subgroups != 0 ||
         std::any_of(device.extensions.begin(), device.extensions.end(),
                     [](const auto& name) { return name.find("subgroup") != std::string::npos; });
}

std::vector<size_t> offer::widths() const {
  if (width == 1) return {1};
  if (!transformed) return {8, 16, 32};
  std::vector<size_t> all;
  for (const size_t each : {8, 16, 32, 64}) {
    if (asked.like == nullptr || (each >= asked.like->narrowest && each <= asked.like->widest))
      all.push_back(each);
  }
  return all;
}

std::vector<std::string> offer::extensions() const {
  std::vector<std::string> names(subgroup_extensions.begin(), subgroup_extensions.end());
  if (intel) names.insert(names.end(), {"cl_intel_subgroups", "cl_intel_required_subgroup_size"});
  return names;
}

offer offer_for(cl_device_id device) {
  // A sub-device's handle may be freed and used again, so only its root is remembered.
  cl_device_id parent = nullptr;
  next.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id), &parent, nullptr);
  if (parent != nullptr) return offer_for(parent);

  static std::mutex mutex;
  static auto& known = *new std::map<cl_device_id, offer>;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(device); found != known.end()) return found->second;
  try {
    return known[device] = decide(describe(next, device));
  } catch (const opencl_error&) {
    return {};
  }
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  std::vector<cl_device_id> devices(count);
  next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  return devices;
}

std::string signature(bool transformed) {
  std::string word = "lanepack-" LANEPACK_RELEASE +
                     (asked.width != 0 ? "-width" + std::to_string(asked.width) : "") +
                     (asked.intel ? "-intel" : "");
  if (!transformed) return word;
  for (const auto& [name, width] : asked.kernel_widths)
    word.append("-").append(name).append("=").append(std::to_string(width));
  if (asked.like != nullptr) word.append("-").append(asked.like->target);
  if (asked.checks != 0)
    word += "-check" + std::to_string(asked.checks) + (asked.lockstep ? "-lockstep" : "");
  return word.append("-" LANEPACK_TRANSFORM).append(transformed_mark);
}

std::string with_names(std::string text, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!text.empty() && text.back() != ' ') text += ' ';
    text += name;
  }
  return text;
}

std::vector<cl_name_version> with_names(std::vector<cl_name_version> list,
                                        const std::vector<std::string>& names, cl_version version) {
  for (const std::string& name : names) {
    cl_name_version& entry = list.emplace_back(cl_name_version{version});
    name.copy(entry.name, sizeof(entry.name) - 1);
  }
  return list;
}

}  // namespace lanepack::detail::layer
