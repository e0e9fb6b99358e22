#include "run/run.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <iostream>
#include <sstream>

#include "base/system/environment.hpp"
#include "lanepack/error.hpp"
#include "layer/core/settings.hpp"
#include "run/checker.hpp"
#include "run/loader.hpp"
#include "run/simulate.hpp"

namespace lanepack::runner {
namespace {

namespace fs = std::filesystem;

/// First in the list is nearest the driver, so that other layers see the subgroups. A copy that an
/// outer `lanepack run` put there is dropped.
void add_layer(const fs::path& layer) {
  constexpr const char* variable = "OPENCL_LAYERS";
  std::istringstream listed(detail::environment(variable));
  std::string others;
  for (std::string entry; std::getline(listed, entry, ':');) {
    if (fs::path(entry).filename() != layer.filename())
      others += (others.empty() ? "" : ":") + entry;
  }
  setenv(variable, others.c_str(), 1);
  prepend_path(variable, layer);
}

void export_settings(const run_options& options) {
  const std::string lanes =
      options.width != 0 ? std::to_string(options.width) : detail::environment("LANEPACK_WIDTH");
  setenv(detail::layer::width_variable, lanes.c_str(), 1);
  std::string by_kernel;
  for (const std::string& each : options.kernel_widths) by_kernel.append(each).append(" ");
  setenv(detail::layer::kernel_widths_variable, by_kernel.c_str(), 1);
  setenv(detail::layer::intel_variable, options.intel ? "1" : "0", 1);
  setenv(detail::layer::like_variable, options.like.c_str(), 1);
  setenv(detail::layer::check_variable,
         options.check_shuffles ? "2"
         : options.check        ? "1"
                                : "0",
         1);
  setenv(detail::layer::lockstep_variable, options.lockstep ? "1" : "0", 1);
  setenv(detail::layer::seed_variable, std::to_string(options.seed).c_str(), 1);
  detail::layer::read_settings();  // Throws here what the layer could only print.
  if (!options.device.empty()) setenv("LANEPACK_DEVICE", options.device.c_str(), 1);
  if (const std::string& backend = options.backend; !backend.empty() && backend != "ptx")
    throw error("the layer has no back end '" + backend + "'; it has only ptx");
}

int become(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (size_t k = 0; k < words.size(); ++k) arguments[k] = words[k].data();
  execvp(arguments[0], arguments.data());
  const int failure = errno;
  std::cerr << "lanepack: cannot run '" << words[0] << "': " << std::strerror(failure) << '\n';
  return failure == ENOENT ? 127 : 126;
}

}  // namespace

int run_under_layer(const launcher& caller, const run_options& options) {
  if (options.command.empty()) throw error("name a program, as in: lanepack run -- clinfo");
  const auto start = [&] {
    caller.restore();
    return become(options.command);
  };
  if (!options.simulate.empty() && !options.kernel_widths.empty())
    throw error("--width KERNEL=N does not go with --simulate");
  if (!options.simulate.empty()) return run_simulated(caller.path, options, start);
  export_settings(options);
  const fs::path layer = installed_library(caller.path, LANEPACK_LAYER);
  add_layer(layer);
  choose_loader(caller.path);
  // See shim/layer/python.
  prepend_path("PYTHONPATH", layer.parent_path() / "python");
  return options.check ? run_checked(start) : start();
}

}  // namespace lanepack::runner
