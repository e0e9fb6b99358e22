#include "algorithms/record.hpp"

namespace lanepack::detail {

// Each is NAME_record, which its algorithm's file defines.
// clang-format off
#define LP_ALGORITHMS(F) \
  F(select) F(scan) F(reduce) F(reduce_by_key) F(scan_by_key) F(segmented_reduce) \
  F(segmented_scan) F(take) F(repeat) F(histogram) F(sort) F(sort_by_key) F(top_k)
// clang-format on

#define LP_DECLARE(name) extern const algorithm name##_record;
#define LP_LIST(name) &name##_record,
LP_ALGORITHMS(LP_DECLARE)

const std::vector<const algorithm*>& algorithms() {
  static const auto* const all = new std::vector<const algorithm*>{LP_ALGORITHMS(LP_LIST)};
  return *all;
}

const algorithm& find_algorithm(const std::string& name) {
  for (const algorithm* each : algorithms()) {
    if (each->name == name) return *each;
  }
  throw error("there is no algorithm '" + name + "'");
}

}  // namespace lanepack::detail
