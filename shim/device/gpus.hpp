// The GPUs that lanepack knows without having them: Intel's generations, and the devices that a CPU
// can be presented as.
#pragma once

#include <array>
#include <string_view>

namespace lanepack::detail {

struct gpu_limits {
  unsigned narrowest;  // Its hardware has these widths, and each power of two between them.
  unsigned widest;
  size_t max_work_group;
  size_t local_bytes;
};

struct intel_generation : gpu_limits {
  const char* name;
  unsigned ip_version;       // 100 * major + minor of its first member; 0 if never reported.
  unsigned register_bytes;   // Of one hardware thread, which runs one subgroup.
  unsigned usual_units;      // The compute units of a common member.
  const char* device_names;  // A regular expression, for drivers that report no IP version.
};

/// Oldest first.
// clang-format off
inline constexpr std::array<intel_generation, 10> intel_generations{{
    {{8, 16, 512, 65536}, "Gen7.5", 0, 4096, 20, "Haswell|Graphics P?(4[2-7]|5[0-2])00"},
    {{8, 32, 256, 65536}, "Gen8", 800, 4096, 24, "Broadwell|Gen8|Graphics P?(5[3-7]|6[0-3])00"},
    {{8, 32, 256, 65536}, "Gen9", 900, 4096, 24, "(Sky|Kaby|Coffee) ?lake|Gen9|Graphics P?[56][0-9]{2}($|[^0-9])"},
    {{8, 32, 256, 65536}, "Gen11", 1100, 4096, 64, "Gen11"},
    {{8, 32, 512, 65536}, "Gen12", 1200, 4096, 96, "Gen12|Iris.* Xe|Graphics 7[0-9]{2}"},
    {{8, 32, 1024, 65536}, "Xe-HPG", 1250, 4096, 512, "Arc.* A[0-9]{2}"},
    {{16, 32, 1024, 131072}, "Xe-HPC", 1260, 8192, 1024, "GPU Max"},
    {{8, 32, 1024, 65536}, "Xe-LPG", 1270, 4096, 128, "Arc.* 1[34]0T"},
    {{16, 32, 1024, 131072}, "Xe2", 2000, 8192, 64, "Arc.* (1[34]0V|B[0-9]{2})"},
    {{16, 32, 1024, 131072}, "Xe3", 3000, 8192, 96, "Panther ?lake"},
}};
// clang-format on

constexpr const intel_generation& generation_named(std::string_view name) {
  size_t k = 0;
  while (intel_generations.at(k).name != name) ++k;
  return intel_generations[k];
}

struct maker {
  const char* vendor;
  const char* platform;
  unsigned id;
};
inline constexpr maker intel_gpus{"Intel(R) Corporation", "Intel(R) OpenCL Graphics", 0x8086};
inline constexpr maker amd_gpus{"Advanced Micro Devices, Inc.",
                                "AMD Accelerated Parallel Processing", 0x1002};

struct device_profile : gpu_limits {
  std::string_view target;
  const maker* made_by;
  const char* name;
  unsigned device_id;
  unsigned version;  // Intel's IP version as its driver packs it, or AMD's gfx number.
  bool fp64;
  bool integrated;

  constexpr bool is_intel() const { return made_by == &intel_gpus; }
};

// clang-format off
inline constexpr std::array<device_profile, 5> device_profiles{{
    {generation_named("Gen9"),   "skl",    &intel_gpus, "Intel(R) HD Graphics 530",       0x1912, 0x90000,   true,  true},
    {generation_named("Gen12"),  "tgllp",  &intel_gpus, "Intel(R) Iris(R) Xe Graphics",   0x9a49, 0xc0000,   false, true},
    {generation_named("Xe-HPG"), "dg2",    &intel_gpus, "Intel(R) Arc(TM) A770 Graphics", 0x56a0, 0x30dc008, false, false},
    {generation_named("Xe2"),    "lnl",    &intel_gpus, "Intel(R) Arc(TM) 140V GPU",      0x64a0, 0x5010004, true,  true},
    {{64, 64, 256, 65536},       "gfx906", &amd_gpus,   "gfx906",                         0x66af, 906,       true,  false},
}};
// clang-format on

}  // namespace lanepack::detail
