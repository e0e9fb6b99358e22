// The folder in which the processes of a run leave their counts for `lanepack run`.
//
// Each launch appends a line of JSON to one file. Counts of single instructions are added to their
// kernel's totals, so they take no more room after a million launches than after one.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "simulator/model/profile.hpp"

namespace lanepack::simulator {

constexpr const char* launches_file = "launches";
/// An empty file, which is there if kernels should come with their source lines.
constexpr const char* lines_wanted_file = "lines-wanted";
/// Each kernel has one file of each, under one stem.
constexpr const char* description_extension = ".kernel";
constexpr const char* totals_extension = ".totals";

constexpr unsigned cache_line_bytes = 64;

struct source_line {
  std::string file;  // Empty for the text that the program was made from.
  unsigned number = 0;
  std::string text;  // Empty if it is not known.
};

struct described_instruction {
  unsigned offset = 0;
  std::string text;
  kind is = kind::other;
  unsigned size = 0;
  bool uniform = false;
  bool atomic = false;
  int line = -1;  // Of its kernel's `lines`.
};

/// What all launches of one machine code share.
struct kernel_description {
  std::string name;
  std::string target;
  std::string gpu;
  unsigned width = 0;
  unsigned registers_used = 0;
  std::uint64_t spill_bytes = 0;
  std::uint64_t private_bytes = 0;
  std::vector<described_instruction> instructions;
  std::vector<source_line> lines;
};

/// Counts of one instruction, or of several.
struct tally {
  std::uint64_t executed = 0;
  std::uint64_t channels = 0;  // This and `lanes` leave out uniform instructions.
  std::uint64_t lanes = 0;
  std::uint64_t bytes = 0;
  std::uint64_t lines = 0;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t alu_cycles = 0;
  std::uint64_t stall_cycles = 0;

  tally& operator+=(const tally& more);
  double lanes_active() const { return channels == 0 ? 1 : double(lanes) / double(channels); }
};

tally tally_of(const instruction_counts& counted);

/// The head of a file of totals. A tally for each instruction follows it.
struct launch_totals {
  std::uint64_t launches = 0;
  double nanoseconds = 0;
  // Of the longest launch:
  modelled_time longest;
  occupancy occupied;
  std::uint64_t local_bytes = 0;
};

struct kernel_totals : launch_totals {
  std::vector<tally> instructions;
};

// These throw `error`.
void write_description(const std::filesystem::path& file, const kernel_description& kernel);
kernel_description read_description(const std::filesystem::path& file);
void write_totals(const std::filesystem::path& file, const kernel_totals& totals);
/// Of no launch, if there is no such file.
kernel_totals read_totals(const std::filesystem::path& file);

/// The names that reports use.
const char* name_of(kind is);
const char* name_of(occupancy_limit limit);
const char* name_of(bound by);

}  // namespace lanepack::simulator
