#include "files/bounded_json.hpp"

namespace lanepack::cli {
namespace {

constexpr std::uint64_t max_json_bytes = 100'000'000;
constexpr size_t max_json_values = 4'000'000;

/// Parsed, a value takes up to 75 times the room of its text, so they are counted first.
bool has_too_many_values(std::string_view text) {
  size_t values = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size() && values <= max_json_values; ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == ',' || c == '[' || c == '{')) ++values;
  }
  return values > max_json_values;
}

}  // namespace

nlohmann::json read_json_object(const file& source, std::uint64_t offset, std::uint64_t bytes,
                                const std::string& what) {
  if (bytes > max_json_bytes) source.fail(what + " is damaged, or over the limit of 100 MB");
  const std::string text = source.read(offset, bytes);
  if (has_too_many_values(text))
    source.fail(what + " is damaged, or over the limit of 4 million JSON values");
  nlohmann::json parsed = nlohmann::json::parse(text, nullptr, false);
  if (!parsed.is_object()) source.fail(what + " is damaged");
  return parsed;
}

std::vector<std::string> keys_of(const nlohmann::json& object) {
  std::vector<std::string> keys;
  for (const auto& entry : object.items()) keys.push_back(entry.key());
  return keys;
}

}  // namespace lanepack::cli
