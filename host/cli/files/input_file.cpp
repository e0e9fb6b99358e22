#include "files/input_file.hpp"

#include <algorithm>
#include <filesystem>

#include "common/warning.hpp"
#include "files/npy.hpp"
#include "files/npz.hpp"
#include "files/safetensors.hpp"
#include "files/shard_index.hpp"
#include "files/streams.hpp"

namespace lanepack::cli {
namespace {

array_layout raw_layout(const file& source, const dtype& item) {
  const std::uint64_t bytes = source.size();
  if (bytes % item.size != 0) {
    source.fail("is truncated or of another type: its " + std::to_string(bytes) +
                " bytes are not a whole number of " + std::string(item.name) + " items");
  }
  return {item, {bytes / item.size}};
}

}  // namespace

input_file::input_file(const std::string& path, const std::optional<dtype>& declared,
                       raw_policy raw, scratch_maker make_scratch)
    : path_(path),
      make_scratch_(std::move(make_scratch)),
      source_(open_file_or_stream(path, make_scratch_, [&](const file& start) {
        if (raw != raw_policy::always) recognise(start, declared, raw != raw_policy::never);
      })) {
  if (raw == raw_policy::always) return;
  const recognised found = recognise(source_, declared, raw != raw_policy::never);
  format_ = found.format;
  if (found.looks_like_table) {
    warn(source_.name() +
         ": this is text (a table, such as a CSV), so the items are its characters and not its "
         "numbers; --raw says that this is meant");
  }
}

bool input_file::has_shard(const file_id& id) const {
  return std::find(shards_.begin(), shards_.end(), id) != shards_.end();
}

array_file input_file::array(const tensor_choice& choice, const std::optional<dtype>& declared) {
  array_file found = locate(choice, declared);
  const array_layout& layout = found.layout;
  if (declared && declared->name != layout.item.name) {
    found.source.fail("holds " + std::string(layout.item.name) + ", but --dtype says " +
                      std::string(declared->name));
  }
  found.source.require(layout.offset, layout.bytes());
  if ((format_ == input_format::npy || format_ == input_format::npz) && found.spare_bytes() != 0) {
    warn(found.source.name() + ": ignoring " + std::to_string(found.spare_bytes()) +
         " bytes after the first array");
  }
  return found;
}

array_file input_file::locate(const tensor_choice& choice, const std::optional<dtype>& declared) {
  if (format_ == input_format::shard_index) return locate_in_shard(choice);
  if (format_ == input_format::npz) {
    npz_member member = open_npz_member(source_, choice, make_scratch_);
    array_layout layout = read_npy_header(member.contents, declared);
    layout.tensor = member.name;
    return {std::move(member.contents), std::move(layout)};
  }
  file whole = source_.part(0, source_.size(), source_.name());
  if (format_ == input_format::safetensors)
    return {std::move(whole), read_safetensors_header(source_, choice)};
  if (!choice.name.empty() && !choice.borrowed) {
    source_.fail("holds one array with no name, so " + std::string(choice.option) +
                 " does not apply");
  }
  return {std::move(whole), format_ == input_format::npy ? read_npy_header(source_, declared)
                                                         : raw_layout(source_, declared.value())};
}

array_file input_file::locate_in_shard(const tensor_choice& choice) {
  const std::filesystem::path index = std::filesystem::u8path(path_);
  if (path_ == standard_stream || id_of(index) != source_.id())
    source_.fail("is an index of shards, which are looked for beside it; give its path instead");
  sharded_tensor found = open_shard(source_, index.parent_path(), choice);
  shards_ = std::move(found.all_shards);
  const input_format format = recognise(found.shard, std::nullopt, false).format;
  if (format != input_format::safetensors) {
    found.shard.fail(
        std::string("is a shard, but not a .safetensors file") +
        (format == input_format::npz ? ": it is a zip archive, such as a PyTorch checkpoint" : ""));
  }
  array_layout layout = read_safetensors_header(found.shard, {found.name, choice.option});
  return {std::move(found.shard), std::move(layout)};
}

}  // namespace lanepack::cli
