#include "arrow/layout.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <unordered_map>

namespace lanepack::detail::arrow {
namespace {

using form = layout::form;

[[noreturn]] void refuse(const arrow_field& field, const std::string& cause) {
  const std::string column = field.name.empty() ? "a column" : "the column '" + field.name + "'";
  throw error(column + " of Arrow's format '" + field.format + "' " + cause);
}

/// By what comes before a format's colon. `_pl` is Polars' own, for 128-bit integers.
const auto& known_formats() {
  static const auto* const all = [] {
    auto* made = new std::unordered_map<std::string_view, std::pair<form, std::uint64_t>>;
    const auto add = [&](form kind, std::uint64_t width, std::initializer_list<const char*> codes) {
      for (const char* code : codes) (*made)[code] = {kind, width};
    };
    add(form::nulls, 0, {"n"});
    add(form::bools, 0, {"b"});
    add(form::items, 1, {"c", "C"});
    add(form::items, 2, {"s", "S", "e"});
    add(form::items, 4, {"i", "I", "f", "tdD", "tts", "ttm", "tiM"});
    add(form::items, 8, {"l", "L", "g", "tdm", "ttu", "ttn", "tiD"});
    add(form::items, 8, {"tss", "tsm", "tsu", "tsn", "tDs", "tDm", "tDu", "tDn"});
    add(form::items, 16, {"d", "tin", "_pli128", "_plu128"});
    add(form::items, 0, {"w"});
    add(form::views, 16, {"vu", "vz"});
    add(form::texts, 4, {"u", "z"});
    add(form::texts, 8, {"U", "Z"});
    add(form::lists, 4, {"+l", "+m"});
    add(form::lists, 8, {"+L"});
    add(form::list_views, 4, {"+vl"});
    add(form::list_views, 8, {"+vL"});
    add(form::fixed_lists, 0, {"+w"});
    add(form::structs, 0, {"+s"});
    add(form::sparse_unions, 0, {"+us"});
    add(form::dense_unions, 0, {"+ud"});
    add(form::runs, 0, {"+r"});
    return made;
  }();
  return *all;
}

std::uint64_t last_number(const arrow_field& field) {
  const char* const first = field.format.data() + (field.format.find_last_of(":,") + 1);
  const char* const end = field.format.data() + field.format.size();
  std::uint64_t number = 0;
  const auto read = std::from_chars(first, end, number);
  if (read.ec != std::errc() || read.ptr != end) refuse(field, "lacks its size");
  return number;
}

size_t least_buffers(form kind) {
  switch (kind) {
    case form::nulls:
    case form::runs:
      return 0;
    case form::fixed_lists:
    case form::structs:
    case form::sparse_unions:
      return 1;
    case form::views:
    case form::texts:
    case form::list_views:
      return 3;
    default:
      return 2;
  }
}

}  // namespace

layout::layout(const arrow_field& described) : field(&described) {
  const std::string_view format = described.format;
  const std::string_view code = format.substr(0, format.find(':'));
  const auto found = known_formats().find(code);
  if (found == known_formats().end()) refuse(described, "is unknown");
  std::tie(kind, width) = found->second;
  if (code == "w" || code == "+w") width = last_number(described);
  // A decimal's third number is its bits.
  if (code == "d" && std::count(format.begin(), format.end(), ',') == 2)
    width = last_number(described) / 8;

  children.reserve(described.children.size());
  for (const arrow_field& child : described.children) children.emplace_back(child);
  const bool is_list = kind >= form::lists && kind <= form::fixed_lists;
  if (is_list && children.size() != 1) refuse(described, "needs one child");
  if (kind != form::runs) return;
  if (children.size() != 2) refuse(described, "needs two children");
  const std::string& ends = described.children[0].format;
  if (ends != "s" && ends != "i" && ends != "l") refuse(described, "needs integers as its ends");
}

void layout::check(const arrow_chunk& chunk) const {
  if (chunk.length < 0 || chunk.offset < 0) refuse(*field, "has a negative length or offset");
  if (chunk.buffers.size() < least_buffers(kind)) refuse(*field, "has too few buffers");
  if (chunk.children.size() != children.size()) refuse(*field, "has other children than its type");
  const bool is_aligned = kind == form::structs || kind == form::sparse_unions;
  const std::uint64_t each = is_aligned ? 1 : kind == form::fixed_lists ? width : 0;
  for (size_t k = 0; k < children.size(); ++k) {
    children[k].check(chunk.children[k]);
    if (static_cast<std::uint64_t>(chunk.children[k].length) < (chunk.offset + chunk.length) * each)
      refuse(*children[k].field, "has too few rows");
  }
}

}  // namespace lanepack::detail::arrow
