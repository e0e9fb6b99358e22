// Intel's GPU driver with no GPU, under as_gpu.sh. No kernel executes, so no result is looked at.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "engine_state.hpp"
#include "lanepack/lanepack.hpp"
#include "system/environment.hpp"

namespace lanepack::detail {

/// A probe would find its output untouched.
inline engine trusting_engine() {
  engine made;
  for (const target& each : candidate_targets(made.detail_state().described))
    made.detail_state().probes.assume_passed(each);
  return made;
}

/// What the compiler's last pass was given and made since the last call, from IGC_DumpToCustomDir.
inline std::vector<std::string> take_dumped_lines() {
  namespace fs = std::filesystem;
  std::vector<std::string> all;
  const fs::path folder = environment("IGC_DumpToCustomDir");
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.stem().extension() != ".visa" && file.extension() != ".asm") continue;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) all.push_back(line);
  }
  EXPECT_FALSE(all.empty());
  for (const fs::path& file : fs::directory_iterator(folder)) fs::remove(file);
  return all;
}

}  // namespace lanepack::detail
