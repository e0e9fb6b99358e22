#include "files/array_file.hpp"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <numeric>

namespace lanepack::cli {
namespace {

constexpr size_t max_axes = 64;
constexpr std::uint64_t max_items = std::uint64_t{1} << 60;

}  // namespace

std::uint64_t product(const extents& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies<>());
}

std::string shape_text(const extents& shape) {
  std::string text;
  for (const std::uint64_t extent : shape) {
    text += (text.empty() ? "" : ", ") + std::to_string(extent);
  }
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

extents parse_shape(const file& source, const nlohmann::json& listed) {
  if (!listed.is_array()) source.fail("the header's shape is not a list of sizes");
  if (listed.size() > max_axes) source.fail("the header's shape has more than 64 axes");
  extents shape;
  std::uint64_t room = max_items;
  for (const auto& extent : listed) {
    if (!extent.is_number_unsigned()) source.fail("the header's shape is not a list of sizes");
    shape.push_back(extent.get<std::uint64_t>());
    room /= std::max<std::uint64_t>(shape.back(), 1);
  }
  if (room == 0) source.fail("the shape " + shape_text(shape) + " is too large: over 2^60 items");
  return shape;
}

void array_file::read(std::uint64_t first, size_t count, char* items) const {
  const dtype& item = layout.item;
  source.read(layout.offset + first * item.size, items, count * item.size);
  item.swap_bytes(items, count);
  if (item.name == "bool")
    std::transform(items, items + count, items, [](char c) { return c != 0; });
}

}  // namespace lanepack::cli
