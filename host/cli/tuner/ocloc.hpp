// Compiling for an Intel GPU that is not here, with Intel's offline compiler.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "lanepack/offline.hpp"

namespace lanepack::cli {

struct program_source {
  std::string source;
  std::string options;
};

struct listing {
  std::string kernel;
  unsigned width = 0;
  std::uint64_t instructions = 0;  // In the whole kernel, whether or not a run reaches them.
  std::uint64_t spill_bytes = 0;
  std::uint64_t private_bytes = 0;
  std::uint64_t cycles = 0;  // The compiler's estimate; 0 if it gives none.
};

struct compilation {
  std::vector<listing> kernels;
  std::string failure;  // The compiler's messages, if it failed.
};

struct offline_target {
  std::string device;  // For ocloc: one GPU, even where the user named a family.
  offline_gpu described;
  bool estimates_cycles = false;
};

/// Throws if the installed ocloc has no such target, and lists those it has.
offline_target find_offline_target(const std::string& name);

/// With `estimates_cycles` set if this ocloc can.
offline_target with_estimates(offline_target target);

/// Compiles the programs side by side. They may include lanepack's headers, and files in `folder`.
std::vector<compilation> compile_offline(const offline_target& target,
                                         const std::vector<program_source>& programs,
                                         const std::filesystem::path& folder = {});

}  // namespace lanepack::cli
