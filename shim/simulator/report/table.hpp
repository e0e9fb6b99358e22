// The short table with which a profiled run ends.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <vector>

#include "simulator/report/records.hpp"

namespace lanepack::simulator {

struct recorded_kernel : launch_totals {
  std::filesystem::path stem;
};

/// Those in a folder of records, from the longest in modelled time.
std::vector<recorded_kernel> kernels_in(const std::filesystem::path& folder);

/// A row for each of the first few, and advice for those that matter.
void print_table(std::ostream& out, const std::vector<recorded_kernel>& kernels);

}  // namespace lanepack::simulator
