#include "run/simulate.hpp"

#include <iostream>
#include <optional>

#include "base/system/memory_file.hpp"
#include "base/temporary_folder.hpp"
#include "lanepack/error.hpp"
#include "layer/intel/mode.hpp"
#include "run/loader.hpp"
#include "run/supervise.hpp"
#include "simulator/report/report.hpp"

namespace lanepack::runner {
namespace {

namespace intel = detail::layer::intel;

std::filesystem::path simulator_library() try {
  return installed_library(std::filesystem::read_symlink("/proc/self/exe"), "liblanepack_intel.so");
} catch (const error&) {
  throw error(
      "this lanepack has no simulator: install libdw-dev, libelf-dev and libyaml-cpp-dev, and "
      "build all of it again");
}

void require_disassembler() try {
  detail::run_process({"iga64", "--help"}, {});
} catch (const error&) {
  throw error("--simulate needs Intel's disassembler, iga64: install libigc-tools");
}

void export_simulation(const run_options& options) {
  setenv(intel::target_variable, options.simulate.c_str(), 1);
  setenv(intel::forced_width_variable,
         options.width == 0 ? "" : std::to_string(options.width).c_str(), 1);
  setenv(intel::schedule_variable, std::to_string(options.seed).c_str(), 1);
  setenv(intel::most_instructions_variable, std::to_string(options.max_instructions).c_str(), 1);
  const intel::simulation asked = intel::read_simulation();
  if (const std::string why = why_not_simulated(options.simulate); !why.empty()) throw error(why);
  intel::export_driver_keys(*asked.gpu);
  unsetenv("LANEPACK_DEVICE");
  // lanepack's own kernels each require a width.
  if (asked.width != 0) setenv("LANEPACK_WIDTH", std::to_string(asked.width).c_str(), 1);
}

/// A folder of drivers is the one choice that every loader takes.
void make_the_only_driver(const detail::temporary_folder& vendors) {
  vendors.write("lanepack.icd", simulator_library().string() + '\n');
  setenv("OCL_ICD_VENDORS", std::filesystem::absolute(vendors / "").c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");
}

}  // namespace

std::string why_not_simulated(const std::string& target) try {
  intel::find_driver(intel::gpu_named(target));
  require_disassembler();
  simulator_library();
  return {};
} catch (const error& failure) {
  return failure.what();
}

int run_simulated(const std::filesystem::path& reporter, const run_options& options,
                  const std::function<int()>& start) {
  export_simulation(options);
  std::optional<detail::temporary_folder> vendors(std::in_place);
  make_the_only_driver(*vendors);
  const detail::memory_file failures;
  setenv(intel::failures_variable, failures.path().c_str(), 1);
  if (const std::string failure = report_devices(reporter); !failure.empty())
    throw error("Intel's driver does not start as " + options.simulate + " (" + failure + ")");

  std::optional<simulator::report> profiled;
  if (!options.profile_file.empty() || !options.listing_file.empty()) {
    profiled.emplace(options.profile_file, options.listing_file);
    setenv(intel::records_variable, profiled->folder().c_str(), 1);
  }
  return supervise(start, [&] {
    if (profiled) profiled->write(std::cerr);
    // A signal may end this process next.
    profiled.reset();
    vendors.reset();
    const size_t failed = failures.contents().size();
    if (failed != 0)
      std::cerr << "lanepack: the simulator had " << failed
                << (failed == 1 ? " failure\n" : " failures\n");
    return failed != 0;
  });
}

}  // namespace lanepack::runner
