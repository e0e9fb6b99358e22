#include "files/safetensors.hpp"

#include "files/bounded_json.hpp"

namespace lanepack::cli {
namespace {

bool is_tensor(nlohmann::json& entry) {
  if (!entry.is_object() || !entry["dtype"].is_string()) return false;
  const nlohmann::json& range = entry["data_offsets"];
  return range.is_array() && range.size() == 2 && range[0].is_number_unsigned() &&
         range[1].is_number_unsigned();
}

}  // namespace

array_layout read_safetensors_header(const file& source, const tensor_choice& choice) {
  const std::uint64_t length = source.read_integer(0, 8);
  nlohmann::json tensors = read_json_object(source, 8, length, "the .safetensors header");
  tensors.erase(safetensors_metadata);

  const std::uint64_t start = 8 + length;
  for (nlohmann::json& entry : tensors) {
    if (!is_tensor(entry)) source.fail("the .safetensors header is damaged");
    source.require(start, entry["data_offsets"][1].get<std::uint64_t>());
  }

  const std::vector<std::string> names = keys_of(tensors);
  const std::string& name = names[choice.among(names, source)];
  nlohmann::json& entry = tensors[name];
  const auto item = dtype::find_in_safetensors(entry["dtype"].get<std::string>());
  if (!item) {
    source.fail("the tensor has dtype " + entry["dtype"].dump() + "; lanepack reads " +
                dtype::list());
  }
  const auto [begin, end] = entry["data_offsets"].get<std::pair<std::uint64_t, std::uint64_t>>();
  array_layout layout{*item, parse_shape(source, entry["shape"]), start + begin, false, name};
  if (begin > end || end - begin != layout.bytes()) {
    source.fail("the tensor's data_offsets do not fit its shape " + shape_text(layout.shape));
  }
  return layout;
}

std::string safetensors_header(const array_layout& layout) {
  std::string text = "{" + in_quotes(layout.tensor) + ":" +
                     nlohmann::json{{"dtype", layout.item.safetensors},
                                    {"shape", layout.shape},
                                    {"data_offsets", {0, layout.bytes()}}}
                         .dump() +
                     "}";
  // Spaces leave room for 20 digits in the two numbers that grow, and align the items.
  text.append(40 - std::to_string(layout.shape[0]).size() - std::to_string(layout.bytes()).size(),
              ' ');
  text.append((8 - text.size() % 8) % 8, ' ');
  const std::uint64_t length = text.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + text;
}

}  // namespace lanepack::cli
