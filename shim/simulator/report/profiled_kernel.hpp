// A kernel with the counts of all its launches, and how reports write its parts.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "simulator/report/records.hpp"

namespace lanepack::simulator {

struct profiled_kernel : kernel_description {
  /// From the two files with this stem.
  explicit profiled_kernel(const std::filesystem::path& stem);

  tally sum() const;
  /// Such as "line 8" or "rank.h:12", or without lines "offset 0x1a0".
  std::string place_of(const described_instruction& instruction) const;

  kernel_totals totals;
};

std::string place_of(const source_line& line);
std::string hexadecimal(unsigned offset);
std::string percent(double share);
std::string with_decimals(double value, int decimals);

/// Columns are as wide as their widest cell. `alignment` has an `l` or an `r` for each.
void print_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment);

}  // namespace lanepack::simulator
