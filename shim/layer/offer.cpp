#include "layer/offer.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "device/quirks.hpp"
#include "layer/cpu/transform.hpp"

namespace lanepack::detail::layer {
namespace {

bool has_subgroups(const description& device) {
  return device.max_subgroups != 0 ||
         std::any_of(device.extensions.begin(), device.extensions.end(),
                     [](const auto& name) { return name.find("subgroup") != std::string::npos; });
}

offer for_a_cpu(const description& device) {
  const device_profile* like = asked.like;
  offer made;
  made.transformed = true;
  made.declares_built_ins = parses_every_built_in(device);
  made.intel = asked.intel || (like != nullptr && like->is_intel());
  made.width = asked.width != 0  ? asked.width
               : like != nullptr ? like->narrowest
               : asked.intel     ? 8
                                 : 32;
  made.max_work_group = like != nullptr ? like->max_work_group : device.max_work_group;
  made.status = "gets subgroups of " + std::to_string(made.width) + " lanes";
  if (made.intel) made.status += ", with Intel's extensions";
  if (asked.checks != 0) made.status += ", checked under seed " + std::to_string(asked.seed);
  if (like != nullptr) made.status += "; it is really " + device.name;
  return made;
}

offer decide(const description& device) {
  offer made;
  made.max_work_group = device.max_work_group;
  const bool is_nvidia = device.compute_capability >= 30 && device.platform == "NVIDIA CUDA";
  if (asked.transforms_cpus() && runs_transformed_code(device)) {
    if (cpu::obstacle().empty()) return for_a_cpu(device);
    made.status = "needs the compiler transform for that, and is left as it is: " + cpu::obstacle();
  } else if (has_subgroups(device)) {
    made.status = "has subgroups of its own, and is left as it is";
  } else if (asked.width == 1) {
    made.width = 1;
    made.backend = "LP_DETAIL_BACKEND_ONE_LANE";
    made.status = "gets subgroups of one lane";
  } else if (is_nvidia && asked.width == 64) {
    made.status = "has no subgroups of 64 lanes, and is left as it is";
  } else if (is_nvidia) {
    made.width = asked.width != 0 ? asked.width : asked.intel ? 8 : 32;
    made.backend = "LP_BACKEND_PTX";
    made.intel = asked.intel;
    made.compute_capability = device.compute_capability;
    made.status = "gets subgroups of " + std::to_string(made.width) + " lanes";
    if (made.intel) made.status += ", with Intel's extensions";
    if (made.intel && made.width != 8) made.status += "; programs that count on 8 will be wrong";
  } else {
    made.status =
        "has no hardware subgroups, so the layer advertises none. The lp_ functions of "
        "lanepack/subgroup.h work here, and ";
    made.status += runs_transformed_code(device)
                       ? "--width 8, 16, 32 or 64 gives subgroups by a compiler transform"
                       : "--width 1 gives subgroups of one lane";
  }
  if (asked.checks != 0) made.status += "; it is not checked";
  return made;
}

}  // namespace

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
  std::vector<std::string> names{"cl_khr_subgroups",
                                 "cl_khr_subgroup_ballot",
                                 "cl_khr_subgroup_clustered_reduce",
                                 "cl_khr_subgroup_extended_types",
                                 "cl_khr_subgroup_non_uniform_arithmetic",
                                 "cl_khr_subgroup_non_uniform_vote",
                                 "cl_khr_subgroup_rotate",
                                 "cl_khr_subgroup_shuffle",
                                 "cl_khr_subgroup_shuffle_relative"};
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
