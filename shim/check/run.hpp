// Running check.cl and comparing its results with the reference.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "check/plan.hpp"
#include "device/sources.hpp"

namespace lanepack::detail {

/// Holds "check.cl".
const source_files& check_kernels();

namespace checking {

/// A case is one operation, in one form, on one type and one shape of work-group.
struct tally {
  size_t passed = 0;
  size_t failed = 0;
};

struct outcome {
  std::array<tally, std::size(family_names)> by_family;
  /// What went wrong. For a wrong result, a table of the first subgroup that gave one.
  std::vector<std::string> failures;
};

/// Adds the job's cases to `total`. `source` is check.cl, with its includes expanded.
void run(cl_context context, cl_device_id device, const description& described,
         const std::string& source, const job& todo, outcome& total);

}  // namespace checking
}  // namespace lanepack::detail
