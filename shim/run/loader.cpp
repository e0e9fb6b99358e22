#include "run/loader.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>

#include "base/system/child.hpp"
#include "base/system/environment.hpp"
#include "base/system/folders.hpp"
#include "device/finding.hpp"
#include "device/quirks.hpp"
#include "layer/core/settings.hpp"
#include "run/named_drivers.hpp"
#include "run/run.hpp"

namespace lanepack::runner {
namespace {

namespace fs = std::filesystem;

constexpr const char* loader_name = "libOpenCL.so.1";

// How `report_layer` ends, if not well.
constexpr int ignored = 3;
constexpr int no_device = 4;
constexpr int no_cpu = 5;

bool is_status(const std::string& failure, int status) {
  return failure == "status " + std::to_string(status);
}

struct trial {
  std::string failure;
  size_t devices = 0;
};

/// A loader is chosen as a process starts, and reads OPENCL_LAYERS once. So each trial is a
/// process.
trial try_loader(const fs::path& reporter) {
  detail::pipe_ends answer = detail::make_pipe();
  detail::child reporting({reporter, "run", report_option}, {},
                          {STDIN_FILENO, answer.writer.number(), STDERR_FILENO});
  answer.writer.close();
  trial made{reporting.wait()};
  if (is_status(made.failure, no_cpu))
    throw error(
        "--like, --check, --width 64 and KERNEL=N need PoCL's CPU device, and the compiler "
        "transform");
  std::array<char, 32> digits{};
  const size_t length = answer.reader.read(digits.data(), digits.size());
  std::from_chars(digits.data(), digits.data() + length, made.devices);
  return made;
}

/// Each loader in LD_LIBRARY_PATH and in the system's folders.
std::vector<fs::path> installed_loaders() {
  void* self = dlopen(nullptr, RTLD_LAZY);
  Dl_serinfo size{};
  dlinfo(self, RTLD_DI_SERINFOSIZE, &size);
  std::vector<Dl_serinfo> search(size.dls_size / sizeof(Dl_serinfo) + 1, size);
  dlinfo(self, RTLD_DI_SERINFO, search.data());
  const Dl_serpath* folders = search.front().dls_serpath;
  std::vector<fs::path> found;
  for (unsigned k = 0; k < size.dls_cnt; ++k) {
    std::error_code missing;
    const fs::path file = fs::canonical(fs::path(folders[k].dls_name) / loader_name, missing);
    if (!missing && std::count(found.begin(), found.end(), file) == 0) found.push_back(file);
  }
  return found;
}

/// A preloaded library stands for libOpenCL.so.1, but some programs, such as OpenCV, open
/// libOpenCL.so. For them it gets that name in a folder of its own.
void redirect_plain_name(const fs::path& loader) {
  const fs::path cache = detail::cache_folder();
  const fs::path folder = cache / "loaders" / std::to_string(fs::hash_value(loader));
  if (!cache.empty()) {
    std::error_code failure;  // Another run may have made the link.
    fs::create_directories(folder, failure);
    fs::create_symlink(loader, folder / "libOpenCL.so", failure);
    if (fs::equivalent(loader, folder / "libOpenCL.so", failure))
      return prepend_path("LD_LIBRARY_PATH", folder);
  }
  std::cerr << "lanepack: cannot write to the cache folder, so a program that opens "
               "libOpenCL.so itself may not get the layer\n";
}

}  // namespace

std::string report_devices(const fs::path& reporter) { return try_loader(reporter).failure; }

fs::path installed_library(const fs::path& command, const char* name) {
  const fs::path folder = command.parent_path();
  const fs::path installed = folder / LANEPACK_BIN_TO_LIB / "lanepack" / name;
  for (const fs::path& place : {installed, folder / "../lib/lanepack" / name}) {
    if (fs::exists(place)) return fs::canonical(place);
  }
  throw error("the layer is not installed: there is no " + installed.lexically_normal().string());
}

void prepend_path(const char* variable, const fs::path& entry) {
  if (entry.string().find(':') != std::string::npos)
    throw error(std::string(variable) + " cannot hold a path with a colon: " + entry.string());
  const std::string rest = detail::environment(variable);
  setenv(variable, (entry.string() + (rest.empty() ? "" : ":") + rest).c_str(), 1);
}

int report_layer(int answer) {
  std::vector<cl_device_id> shown;
  try {
    shown = detail::list_devices();
  } catch (const error&) {
    return no_device;
  }
  detail::descriptor::copy_of(answer).write_all(std::to_string(shown.size()));
  if (!detail::environment("LANEPACK_DEVICE").empty()) shown = {detail::select_device({})};
  bool has_cpu = false;
  for (cl_device_id device : shown) {
    std::array<char, 1024> status{};
    if (clGetDeviceInfo(device, detail::layer::status_query, status.size(), status.data(),
                        nullptr) != CL_SUCCESS)
      return ignored;
    const detail::description described = detail::describe(detail::loader_api(), device);
    std::cerr << "lanepack: " << full_name(described) << ' ' << status.data() << '\n';
    has_cpu |= is_transformed(described);
  }
  return has_cpu || !detail::layer::read_settings().needs_a_cpu() ? 0 : no_cpu;
}

void choose_loader(const fs::path& reporter) {
  const auto [usual, usual_devices] = try_loader(reporter);
  if (usual.empty()) return;
  if (!is_status(usual, ignored) && !is_status(usual, no_device))
    throw error("the check that the layer loads ended with " + usual);

  const std::string preloaded = detail::environment("LD_PRELOAD");
  list_named_drivers();
  std::string tried;
  bool any_device = is_status(usual, ignored);
  for (const fs::path& loader : installed_loaders()) {
    setenv("LD_PRELOAD", preloaded.c_str(), 1);
    prepend_path("LD_PRELOAD", loader);
    const auto [outcome, shown] = try_loader(reporter);
    if (outcome.empty() && shown >= usual_devices) {
      std::cerr << "lanepack: using " << loader.string() << ", as the usual loader "
                << (is_status(usual, ignored) ? "ignores layers\n" : "finds no device\n");
      return redirect_plain_name(loader);
    }
    any_device |= !is_status(outcome, no_device);
    tried += "\n  " + loader.string();
    if (shown < usual_devices) {
      tried += ", which shows " + std::to_string(shown) + " of the " +
               std::to_string(usual_devices) + " devices; name each driver in /etc/OpenCL/vendors";
    }
  }
  if (!any_device) detail::list_devices();  // Throws, with advice.
  throw error(
      "no OpenCL loader here loads the layer; install ocl-icd 2.3 or later "
      "(ocl-icd-libopencl1). These did not:" +
      tried);
}

}  // namespace lanepack::runner
