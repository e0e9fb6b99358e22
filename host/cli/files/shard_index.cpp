#include "files/shard_index.hpp"

#include <algorithm>
#include <set>

#include "files/bounded_json.hpp"

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;

/// Judges the name alone, since in Hugging Face's cache every shard is a link to another folder.
bool stays_in_folder(const std::string& name) {
  const fs::path path = fs::u8path(name);
  const auto is_control = [](unsigned char c) { return c < ' '; };
  return path.has_filename() && !path.has_root_path() &&
         std::none_of(name.begin(), name.end(), is_control) &&
         std::find(path.begin(), path.end(), "..") == path.end();
}

}  // namespace

sharded_tensor open_shard(const file& index, const fs::path& folder, const tensor_choice& choice) {
  nlohmann::json parsed = read_json_object(index, 0, index.size(), "the index's JSON");
  const nlohmann::json& places = parsed["weight_map"];
  if (!places.is_object())
    index.fail("is JSON, but not an index of shards: it has no \"weight_map\" object");
  std::set<std::string> shards;
  for (const nlohmann::json& place : places) {
    if (!place.is_string()) index.fail("the \"weight_map\" has an entry that is not a file name");
    shards.insert(place.get<std::string>());
  }

  const std::vector<std::string> names = keys_of(places);
  const std::string& name = names[choice.among(names, index)];
  const auto shard = places.at(name).get<std::string>();
  const std::string claim = "puts " + in_quotes(name) + " in the shard " + in_quotes(shard);
  if (!stays_in_folder(shard)) index.fail(claim + ", which is not a file in the index's folder");
  const fs::path place = folder / fs::u8path(shard);
  if (!id_of(place)) index.fail(claim + ", which is missing from the index's folder");

  sharded_tensor found{name, file::open_to_read(place), {}};
  for (const std::string& each : shards) {
    if (const auto id = id_of(folder / fs::u8path(each))) found.all_shards.push_back(*id);
  }
  return found;
}

}  // namespace lanepack::cli
