// Starting a program under the layer. This is all that `lanepack run` includes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace lanepack::runner {

struct run_options {
  std::string device;
  std::string backend;
  unsigned width = 0;
  std::vector<std::string> kernel_widths;  // Each as KERNEL=N.
  bool intel = false;
  std::string like;
  bool check = false;
  bool check_shuffles = false;
  bool lockstep = false;
  unsigned seed = 1;
  std::string simulate;
  std::uint64_t max_instructions = 0;  // 0 leaves it to the simulator.
  std::string profile_file;
  std::string listing_file;
  std::vector<std::string> command;
};

/// The executable that calls `run_under_layer`.
struct launcher {
  /// The layer lies near it. Started with `run` and `report_option`, it calls `report_layer`.
  std::filesystem::path path;
  /// Undoes what it did to its process, just before the command takes that over.
  std::function<void()> restore;
};

/// Becomes the command, under the layer, unless it has findings to wait for. If the command cannot
/// start, returns a shell's status.
int run_under_layer(const launcher& caller, const run_options& options);

/// Empty if `simulate` may name that target here. Otherwise what is wrong, or what to install.
std::string why_not_simulated(const std::string& target);

constexpr const char* report_option = "--report-layer";

/// Says what the layer does for each device, if this process has it. Writes the number of devices
/// to the open file `answer`, and returns the exit status.
int report_layer(int answer);

}  // namespace lanepack::runner
