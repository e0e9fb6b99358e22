#include "variant/shape_table.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "device/sources.hpp"

namespace lanepack::detail {

const source_files& variant_data();

void from_json(const nlohmann::json& json, shape_row& row) {
#define LP_READ(field) row.field = json.value(#field, row.field);
  NLOHMANN_JSON_PASTE(LP_READ, kind, backend, algorithm, item_bytes, below, width, work_group,
                      run_bytes, lane_bytes, lane_items, window, patience, groups_per_unit, tickets)
#undef LP_READ
}

const shape_row& find_shape(const std::string& kind, const std::string& backend,
                            const workload& work) {
  static const auto* const rows =
      new std::vector<shape_row>(nlohmann::json::parse(variant_data().at("shapes.json"))
                                     .at("rows")
                                     .get<std::vector<shape_row>>());
  return *std::find_if(rows->begin(), rows->end() - 1, [&](const shape_row& row) {
    return (row.item_bytes == 0 || row.item_bytes == work.widest_item) &&
           (row.below == 0 || work.size < row.below) &&
           (row.backend.empty() || row.backend == backend) &&
           (row.algorithm.empty() || row.algorithm == work.algorithm) &&
           (row.kind.empty() || row.kind == kind);
  });
}

}  // namespace lanepack::detail
