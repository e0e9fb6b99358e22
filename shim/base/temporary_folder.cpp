#include "base/temporary_folder.hpp"

#include "base/files.hpp"
#include "base/system/draft.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {

namespace fs = std::filesystem;

temporary_folder::temporary_folder(const fs::path& parent)
    : path_(fs::absolute(parent) / hidden_name()) {
  if (std::error_code failure; !fs::create_directory(path_, failure)) {
    throw error("cannot make a folder in " + parent.u8string() + ": " +
                (failure ? failure.message() : "its name is taken"));
  }
  fs::permissions(path_, fs::perms::owner_all);
}

temporary_folder::~temporary_folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path temporary_folder::write(const fs::path& name, std::string_view contents) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  replace_file(file, contents, false);
  return file;
}

}  // namespace lanepack::detail
