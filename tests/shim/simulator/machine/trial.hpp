// Runs a listing on Gen12 at width 16, with neither Intel's driver nor its disassembler.
#pragma once

#include <gtest/gtest.h>

#include <sstream>

#include "device/sources.hpp"
#include "simulator/execute/fault.hpp"
#include "simulator/machine/machine.hpp"

namespace lanepack::detail {
/// The files in listings/.
const source_files& test_listings();
}  // namespace lanepack::detail

namespace lanepack::simulator {

inline std::string listing(const char* file) {
  return std::string(detail::test_listings().at(file));
}

/// The local ids are in r1, and the argument in r2. Surface 0 is `out`, and surface 1 is `in`.
struct trial {
  std::vector<std::uint32_t> out = std::vector<std::uint32_t>(16), in = out;
  std::uint32_t argument = 1, groups = 1, group_size = 16;
  launch given{"probe", 16, 0, {1, 32}};
  settings how;

  /// Each line has 16 bytes, and the thread ends after the last.
  profile run(const std::string& code) {
    std::istringstream lines(code + "\n(W) send.ts (8|M0) null r127 null 0x0 0x02000010 {EOT}");
    std::ostringstream numbered;
    unsigned offset = 0;
    for (std::string line; std::getline(lines, line);) {
      if (line.empty() || line[0] == '/') continue;
      numbered << "/* [" << std::hex << std::exchange(offset, offset + 16) << "] */ " << line
               << '\n';
    }
    const auto as_buffer = [](const char* name, std::vector<std::uint32_t>& words) {
      return buffer{name, reinterpret_cast<std::byte*>(words.data()), 4 * words.size()};
    };
    given.surfaces = {{0, as_buffer("out", out)}, {1, as_buffer("in", in)}};
    given.walkers = {
        {{}, {groups, 1, 1}, {group_size, 1, 1}, {reinterpret_cast<char*>(&argument), 4}}};
    const program kernel(family::gen12, numbered.str());
    return machine(kernel, given, how).run();
  }

  std::string failure_of(const std::string& code) {
    try {
      run(code);
    } catch (const launch_error& failure) {
      return failure.what();
    }
    return "it did not fail";
  }
};

}  // namespace lanepack::simulator

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
