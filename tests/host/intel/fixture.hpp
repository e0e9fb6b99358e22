// Intel's GPU driver with no GPU, under as_gpu.sh. No kernel executes, so no result is looked at.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "base/system/environment.hpp"
#include "call/engine_state.hpp"
#include "lanepack/lanepack.hpp"

namespace lanepack::detail {

/// A probe would find its output untouched.
inline engine trusting_engine() {
  engine made;
  for (const target& each : candidate_targets(made.detail_state().described))
    made.detail_state().probes.assume_passed(each);
  return made;
}

/// What the compiler has written to IGC_DumpToCustomDir since the last call, in the files whose
/// names have one of the `marks`. By default that is what its last pass was given and made.
inline std::vector<std::string> take_dumped_lines(const std::vector<std::string>& marks = {
                                                      ".visa.ll", ".asm"}) {
  namespace fs = std::filesystem;
  std::vector<std::string> all;
  const fs::path folder = environment("IGC_DumpToCustomDir");
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const auto is_marked = [&](const std::string& mark) {
      return file.filename().string().find(mark) != std::string::npos;
    };
    if (std::none_of(marks.begin(), marks.end(), is_marked)) continue;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) all.push_back(line);
  }
  EXPECT_FALSE(all.empty());
  for (const fs::path& file : fs::directory_iterator(folder)) fs::remove(file);
  return all;
}

}  // namespace lanepack::detail
