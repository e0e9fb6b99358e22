// From a histogram's edges to what cl_kernels/histogram/bin.h finds bins by.
#pragma once

#include <cstdint>
#include <vector>

#include "device/description.hpp"
#include "lanepack/type.hpp"

namespace lanepack::detail {

struct bin_table {
  std::vector<unsigned char>
      starts;  // A distance for each bin: a ulong for 8-byte items, else a uint.
  std::uint64_t first_bin = 0;
  std::uint64_t last_bin = 0;
  std::uint64_t lowest = 0;
  std::uint64_t farthest = 0;
  std::uint64_t origin = 0;  // The bits of the lowest item, if it is a float or a double.
  cl_float4 line{};  // Its slope, its start less 1/2, and how near a bin's middle a guess is sure.
};

/// Throws unless there are at least two `edges`, and they do not fall.
bin_table bin_table_for(const type& item, const std::vector<double>& edges,
                        const description& device);

}  // namespace lanepack::detail
