#include "files/tensor_choice.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lanepack::cli {
namespace {

constexpr size_t max_names_listed = 10;

/// The first few names that contain `part`, or the first few of all if none does.
std::string list_names(const std::vector<std::string>& names, const std::string& part,
                       const char* option) {
  std::string listing;
  size_t found = 0;
  for (const std::string& name : names) {
    if (name.find(part) == std::string::npos) continue;
    if (++found <= max_names_listed) listing += "\n  " + in_quotes(name);
  }
  if (found > max_names_listed) {
    listing += "\n  and " + std::to_string(found - max_names_listed) + " more; " + option +
               " with part of a name lists those that match";
  }
  return found == 0 ? list_names(names, "", option) : listing;
}

}  // namespace

size_t tensor_choice::among(const std::vector<std::string>& names, const file& source) const {
  if (names.empty()) source.fail("holds no tensors");
  if (names.size() == 1) {
    if (name.empty() || borrowed || name == names[0]) return 0;
    const std::string only = in_quotes(names[0]);
    source.fail("its only tensor is '" + only.substr(1, only.size() - 2) + "', not '" + name + "'");
  }
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end() && !name.empty()) return found - names.begin();
  if (name.empty() || borrowed) {
    source.fail("holds " + std::to_string(names.size()) + " tensors; choose one with " + option +
                ":" + list_names(names, name, option));
  }
  source.fail("has no tensor named '" + name + "'; it has:" + list_names(names, name, option));
}

std::string in_quotes(const std::string& name) {
  return nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace lanepack::cli
