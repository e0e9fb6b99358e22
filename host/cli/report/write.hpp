// lanepack report
#pragma once

#include <cstdint>
#include <string>

#include "common/target_options.hpp"

namespace lanepack::cli {

struct report_options {
  std::string output = "lanepack-report.md";
  double budget = 240;
  std::uint64_t items = 0;
};

/// Writes the page whatever becomes of its steps, and throws after that if one failed.
void write_report(const target_options& target, const report_options& options);

}  // namespace lanepack::cli
