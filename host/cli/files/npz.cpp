#include "files/npz.hpp"

#include <map>

#include "files/names.hpp"
#include "files/npy.hpp"
#include "files/zip.hpp"

namespace lanepack::cli {
namespace {

constexpr std::string_view suffix = ".npy";

std::string without_suffix(const std::string& name) {
  return ends_with(name, suffix) ? name.substr(0, name.size() - suffix.size()) : name;
}

}  // namespace

npz_member open_npz_member(const file& archive, tensor_choice choice,
                           const scratch_maker& make_scratch) {
  zip_archive opened(archive);
  const std::vector<std::string> members = opened.names();
  std::map<std::string, size_t> arrays;  // Of two with one name the last, as in NumPy.
  for (size_t index = 0; index < members.size(); ++index) {
    const std::string& member = members[index];
    if (ends_with(member, "/data.pkl")) {
      archive.fail(
          "is a PyTorch checkpoint, which holds a pickle; save its tensors with "
          "safetensors.torch.save_file");
    }
    if (ends_with(member, suffix)) arrays[without_suffix(member)] = index;
  }
  if (arrays.empty()) archive.fail("is a zip archive with no .npy member; unpack it first");

  std::vector<std::string> names;
  names.reserve(arrays.size());
  for (const auto& each : arrays) names.push_back(each.first);
  if (arrays.count(choice.name) == 0) choice.name = without_suffix(choice.name);
  const std::string& name = names[choice.among(names, archive)];
  file contents = opened.open(arrays[name], make_scratch);
  if (contents.size() < npy_magic.size() || contents.read(0, npy_magic.size()) != npy_magic)
    contents.fail("is not a .npy file");
  return {name, std::move(contents)};
}

}  // namespace lanepack::cli
