#include "tasks.hpp"

#include <array>
#include <cmath>
#include <random>

namespace lanepack::bench {
namespace {

constexpr std::array family{"copy_if",
                            "unordered",
                            "stencil",
                            "transform_if",
                            "indices",
                            "count_if",
                            "to_bitmask",
                            "partition",
                            "stable_partition",
                            "inclusive_scan",
                            "exclusive_scan",
                            "reduce",
                            "reduce_ordered",
                            "arg_min",
                            "inclusive_scan_float",
                            "reduce_float",
                            "arg_max_float",
                            "flags",
                            "bitmask",
                            "columns",
                            "unique",
                            "unique_by_key",
                            "run_length_encode",
                            "remove_if_in_place",
                            "scan_in_place",
                            "segmented_sum_16",
                            "segmented_sum_1024",
                            "segmented_sum_skewed",
                            "segmented_scan_1024",
                            "segmented_copy_if",
                            "rows",
                            "sum_along_axis_0",
                            "scan_along_axis_0",
                            "repeat",
                            "take_sorted",
                            "take_random",
                            "histogram_float",
                            "host_reduce"};

/// Each algorithm on a small input and a large one. Each power of two of a size, a segment's length
/// or a share is as likely.
std::vector<task> drawn_tasks(unsigned large, unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](double least, double most) {
    return std::llround(least *
                        std::pow(most / least, std::generate_canonical<double, 32>(random)));
  };
  std::vector<std::string> names(family.begin(), family.end());
  names.insert(names.end(),
               {"reduce_by_key", "scan_by_key", "sort", "sort_by_key", "argsort", "sort_sorted",
                "sort_16_values", "sort_normal_floats", "sort_diagonal", "sort_compared",
                "sort_segments_1", "sort_segments_mixed", "top_1000_floats"});
  std::vector<task> drawn;
  for (const std::string& name : names) {
    for (const auto& [least, most] : {std::pair(1e3, 3e6), std::pair(3e6, std::exp2(large))}) {
      const std::uint64_t size = between(least, most) / 256 * 256 + 256;  // Whole rows.
      task next{name, 4, static_cast<unsigned>(std::ceil(std::log2(size)))};
      next.fewer = next.size() - size;
      next.percent = between(1, 100);
      if (next.is("segment") && std::isdigit(name.back()) != 0)
        next.algorithm = next.kind() + "_" +
                         std::to_string(between(2, std::min(static_cast<double>(size), 5e5)));
      drawn.push_back(next);
    }
  }
  return drawn;
}

}  // namespace

std::vector<std::pair<std::string, task>> tasks(bool on_cpu, unsigned seed) {
  const unsigned large = on_cpu ? 25 : 28;
  std::vector<std::pair<std::string, task>> all;
  for (const unsigned percent : {1, 50, 99})
    all.emplace_back("headline", task{"copy_if", 4, large, percent});
  all.emplace_back("headline", task{"copy_if", 4, 12, 50, false, true});

  for (const char* name : family) {
    all.emplace_back("family", task{name, 4, large});
  }
  for (const char* name : {"reduce_by_key", "scan_by_key"}) {
    for (const unsigned percent : {1, 10, 50})
      all.emplace_back("family", task{name, 4, large, percent});
  }
  all.emplace_back("family", task{"bincount", 1, large + 2});
  for (const char* name : {"scan_16_bytes", "reduce_16_bytes"})
    all.emplace_back("family", task{name, 16, large - 2});

  all.emplace_back("sort", task{"sort", 4, large});
  all.emplace_back("order", task{"sort", 8, large - 1});
  for (const char* name : {"sort_by_key", "argsort", "sort_sorted", "sort_reversed", "sort_equal",
                           "sort_16_values", "sort_normal_floats", "top_1000_floats"}) {
    all.emplace_back("order", task{name, 4, large});
  }
  all.emplace_back("order", task{"top_50_floats_of_rows", 4, 25});
  for (unsigned log_size = 12; !on_cpu && log_size < large; log_size += log_size < 14 ? 1 : 2)
    all.emplace_back("order", task{"sort", 4, log_size});

  for (const char* name :
       {"sort_segments_8", "sort_segments_100", "sort_segments_5000", "sort_segments_500000",
        "sort_segments_mixed", "sort_compared", "segmented_sum_5000", "segmented_sum_500000"}) {
    all.emplace_back("corner", task{name, 4, large - 2});
  }
  all.emplace_back("corner", task{"sort_diagonal", 4, large});
  if (seed != 0) {
    for (const task& each : drawn_tasks(large, seed)) all.emplace_back("sweep", each);
  }

  for (const char* name :
       {"copy_if", "inclusive_scan", "reduce", "reduce_by_key", "scan_by_key",
        "segmented_scan_1024", "segmented_sum_1024", "sort", "sort_by_key", "histogram_float",
        "remove_if_in_place", "top_1000_floats", "take_sorted", "repeat"}) {
    all.emplace_back("portable", task{name, 4, large});
  }

  for (const unsigned item_bytes : {1, 2, 4, 8, 16}) {
    for (unsigned log_size = 12; !on_cpu && log_size <= 30; log_size += 2) {
      for (const unsigned percent : {0, 1, 50, 99, 100}) {
        all.emplace_back("grid", task{"copy_if", item_bytes, log_size, percent});
      }
      all.emplace_back("grid", task{"copy_if", item_bytes, log_size, 50, true});
    }
  }
  return all;
}

}  // namespace lanepack::bench
