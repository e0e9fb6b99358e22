// What `lanepack tune` prints.
#pragma once

#include <nlohmann/json.hpp>

#include "lanepack/tuner.hpp"

namespace lanepack::cli {

/// Such as "ptx/32, tile 128 x 20 x 4, window 32".
std::string full_name(const variant& shape);

/// The fields of a variant, and its name.
nlohmann::ordered_json to_report(const variant& shape);

/// What `--json` prints.
nlohmann::ordered_json to_report(const tuning_result& found);

/// Draws that report's speeds as bars.
void print_bars(const nlohmann::ordered_json& report);

/// Prints the report of `--offline`.
void print_offline_table(const nlohmann::ordered_json& report);

void print_json(const nlohmann::ordered_json& report);

}  // namespace lanepack::cli
