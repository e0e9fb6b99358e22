// A new folder that only its user may enter, and that goes with all in it when its owner does.
#pragma once

#include <filesystem>
#include <string_view>

namespace lanepack::detail {

class temporary_folder {
 public:
  /// Throws `error` if it cannot be made in `parent`.
  explicit temporary_folder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  temporary_folder(const temporary_folder&) = delete;
  temporary_folder& operator=(const temporary_folder&) = delete;
  ~temporary_folder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Makes the file, and any folders on the way to it. Returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace lanepack::detail
