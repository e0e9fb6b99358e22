#include "device/quirks.hpp"

#include <charconv>
#include <cstdlib>

namespace lanepack::detail {

bool is_transformed(const description& device) {
  return device.driver.find(transformed_mark) != std::string::npos;
}

bool is_simulated(const description& device) {
  return device.driver.find(simulated_mark) != std::string::npos;
}

bool runs_transformed_code(const description& device) {
  return device.kind == "cpu" && pocl_version(device) >= 3 &&
         device.version.rfind("OpenCL 3", 0) == 0;
}

bool is_intels_gpu_driver(const description& device) {
  return device.kind == "gpu" && device.version.find(" NEO") != std::string::npos &&
         !is_transformed(device);
}

// Seen in Intel's driver 22.43, on Gen11 and Gen12.
bool hides_exact_float_division(const description& device) { return is_intels_gpu_driver(device); }

// Seen in Intel's driver 22.43.
bool miscompiles_odd_structs(const description& device) { return is_intels_gpu_driver(device); }

// Seen in Intel's driver 22.43, and not in 26.27. Both have the option that cures it, and a
// compiler that lacks one may end the process.
bool miscompiles_spilled_shuffles(const description& device) {
  const std::string_view release = std::string_view(device.driver).substr(0, 5);
  return is_intels_gpu_driver(device) && release >= "22.43" && release < "26.27";
}

// Read in clvk 45ea290, where physical addressing needs 64 bits, and neither is the default.
bool lacks_addresses(const description& device) {
  return device.platform == "clvk" && device.address_bits == 32;
}

unsigned pocl_version(const description& device) {
  unsigned major = 0;
  if (device.platform == "Portable Computing Language" && !is_transformed(device))
    std::from_chars(device.driver.data(), device.driver.data() + device.driver.size(), major);
  return major;
}

// Seen in PoCL 3.1.
bool optimises_barriers_wrongly(const description& device) {
  return pocl_version(device) != 0 && pocl_version(device) < 4;
}

// Seen in PoCL 3.1. The declarations that stand in for the header have doubles.
bool parses_every_built_in(const description& device) {
  return pocl_version(device) == 3 && device.kind == "cpu" && device.fp64 &&
         !device.has("cl_khr_fp16");
}

// Seen in PoCL 3.1 and 7.1.
bool compiles_to_give_a_binary(const description& device) { return pocl_version(device) != 0; }

// Seen in PoCL 5.0 and 6.0. In 5.0 the other method does not link.
bool miscompiles_branches(const description& device) {
  const char* method = std::getenv("POCL_WORK_GROUP_METHOD");
  const bool is_sound =
      pocl_version(device) == 6 && method != nullptr && method == std::string("cbs");
  return pocl_version(device) >= 4 && pocl_version(device) < 7 && !is_sound;
}

bool miscompiles_the_emulation(const description& device) {
  return optimises_barriers_wrongly(device) || miscompiles_branches(device);
}

// Seen in PoCL 7.1.
bool needs_whole_uniform_subgroups(const description& device, const target& chosen) {
  return uses_built_ins(chosen) && device.platform == "Portable Computing Language" &&
         !is_transformed(device);
}

// Seen in Intel's CPU runtime 2026.22.
bool subgroups_end_with_rows(const description& device, const target& chosen) {
  return uses_built_ins(chosen) && device.kind == "cpu" && device.platform.rfind("Intel", 0) == 0;
}

// Seen in Oclgrind 21.10.
bool runs_only_unoptimised_code(const description& device) { return device.platform == "Oclgrind"; }

bool keeps_started_work_groups_running(const description& device) {
  if (device.kind != "cpu") return device.compute_capability != 0 && !is_transformed(device);
  return device.platform == "Portable Computing Language" || device.platform.rfind("Intel", 0) == 0;
}

// Seen in rusticl 26.2.
bool loads_in_branches_not_taken(const description& device) {
  return device.name.rfind("llvmpipe", 0) == 0;
}

// Seen in NVIDIA's driver 580.
bool understates_work_groups(const description& device) { return device.compute_capability != 0; }

}  // namespace lanepack::detail
