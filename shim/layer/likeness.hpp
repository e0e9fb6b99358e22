// The GPUs that a CPU device can be presented as.
#pragma once

#include <array>
#include <string_view>

namespace lanepack::detail::layer {

struct maker {
  const char* vendor;
  const char* platform;
  unsigned id;
};
inline constexpr maker intel_gpus{"Intel(R) Corporation", "Intel(R) OpenCL Graphics", 0x8086};
inline constexpr maker amd_gpus{"Advanced Micro Devices, Inc.",
                                "AMD Accelerated Parallel Processing", 0x1002};

struct likeness {
  std::string_view target;
  const maker* made_by;
  const char* name;
  unsigned device_id;
  unsigned version;  // Intel's IP version as its driver packs it, or AMD's gfx number.
  unsigned narrowest;
  unsigned widest;
  size_t max_work_group;
  size_t local_bytes;
  bool fp64;
  bool integrated;

  constexpr bool is_intel() const { return made_by == &intel_gpus; }
};

// clang-format off
inline constexpr std::array<likeness, 5> likenesses{{
    {"skl",    &intel_gpus, "Intel(R) HD Graphics 530",       0x1912, 0x90000,   8,  32, 256,  65536,  true,  true},
    {"tgllp",  &intel_gpus, "Intel(R) Iris(R) Xe Graphics",   0x9a49, 0xc0000,   8,  32, 512,  65536,  false, true},
    {"dg2",    &intel_gpus, "Intel(R) Arc(TM) A770 Graphics", 0x56a0, 0x30dc008, 8,  32, 1024, 65536,  false, false},
    {"lnl",    &intel_gpus, "Intel(R) Arc(TM) 140V GPU",      0x64a0, 0x5010004, 16, 32, 1024, 131072, true,  true},
    {"gfx906", &amd_gpus,   "gfx906",                         0x66af, 906,       64, 64, 256,  65536,  true,  false},
}};
// clang-format on

}  // namespace lanepack::detail::layer
