// A scan, for algorithms that are made of one; see cl_kernels/scan/job.h.
#pragma once

#include "algorithms/folding.hpp"
#include "lanepack/scan.hpp"

namespace lanepack::detail {

struct scan_job {
  folding items;
  span output;
  bool exclusive = false;
  /// If given, what is written in place of the totals, and where.
  const scan_output* fed = nullptr;
  /// Whether the total of all is the call's result.
  bool has_result = false;
};

std::shared_ptr<const outcome> run_scan(const call& on, const scan_job& job);
recipe recipe_of(const scan_job& job, const footprint& touched = {});

}  // namespace lanepack::detail
