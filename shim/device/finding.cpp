#include "device/finding.hpp"

#include <algorithm>
#include <cctype>
#include <mutex>

#include "base/system/environment.hpp"
#include "base/system/process.hpp"

namespace lanepack::detail {
namespace {

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool matches(const std::string& selector, size_t index, const description& d) {
  if (selector.empty()) return true;
  if (selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos) {
    return std::stoul(selector) == index;
  }
  if (selector == "gpu" || selector == "cpu") return selector == d.kind;
  return lower_case(full_name(d) + " " + d.version).find(selector) != std::string::npos;
}

std::string explain_failure(cl_platform_id platform, cl_int status) {
  const std::string name =
      query_text("clGetPlatformInfo", clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  std::string text = name + ": " + opencl_error("clGetDeviceIDs", status).what();
  if (name == "Portable Computing Language") {
    text +=
        "; PoCL does not start if it cannot write its cache in ~/.cache/pocl, so set "
        "POCL_CACHE_DIR to a folder that it can write";
  }
  return text;
}

}  // namespace

std::vector<cl_device_id> list_devices() {
  // PoCL (3.1, 7.1) starts its devices when they are first listed, and only one thread may do that.
  static std::mutex listing;
  const std::lock_guard lock(listing);
  cl_uint count = 0;
  const cl_int status = clGetPlatformIDs(0, nullptr, &count);
  if (status != CL_PLATFORM_NOT_FOUND_KHR) check(status, "clGetPlatformIDs");
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) {
    check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
  }

  std::vector<cl_device_id> found;
  std::string failures;
  for (cl_platform_id platform : platforms) {
    // A driver installed without its hardware must not hide the others.
    const cl_int listed = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (listed != CL_SUCCESS) {
      failures += "\n  " + explain_failure(platform, listed);
      continue;
    }
    found.resize(found.size() + count);
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, found.data() + found.size() - count,
                         nullptr),
          "clGetDeviceIDs");
  }
  if (found.empty()) {
    throw error(
        "no OpenCL device found; install your GPU's driver, or PoCL (pocl-opencl-icd) for the CPU" +
        failures + memory_cap_hint());
  }
  return found;
}

cl_device_id select_device(const std::string& selector) {
  const std::string wanted = selector.empty() ? environment("LANEPACK_DEVICE") : selector;
  const auto all = list_devices();
  cl_device_id best = nullptr;
  description best_described;
  std::string listing;
  for (size_t index = 0; index < all.size(); ++index) {
    const auto d = describe(loader_api(), all[index]);
    listing += "\n  " + std::to_string(index) + ": " + full_name(d);
    if (matches(lower_case(wanted), index, d) &&
        (best == nullptr || is_preferred(d, best_described))) {
      best = all[index];
      best_described = d;
    }
  }
  if (best == nullptr) {
    throw error("no device matches '" + wanted + "'; there are:" + listing + memory_cap_hint());
  }
  return best;
}

std::string full_name(const description& d) { return d.name + " (" + d.platform + ")"; }

}  // namespace lanepack::detail
