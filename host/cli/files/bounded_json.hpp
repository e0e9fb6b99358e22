// Parsing JSON from a file that may be anything.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "files/file.hpp"

namespace lanepack::cli {

/// Throws, calling it `what`, unless these bytes are a JSON object that takes little memory.
nlohmann::json read_json_object(const file& source, std::uint64_t offset, std::uint64_t bytes,
                                const std::string& what);

/// Its keys, in order.
std::vector<std::string> keys_of(const nlohmann::json& object);

}  // namespace lanepack::cli
