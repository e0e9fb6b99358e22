// A new file that takes another's place when it is whole.
#pragma once

#include <filesystem>
#include <random>
#include <string>

#include "base/system/descriptor.hpp"

namespace lanepack::detail {

/// A name that nothing has yet, and that listings leave out.
inline std::string hidden_name() {
  std::random_device random;
  return ".lanepack-" + std::to_string(random()) + std::to_string(random());
}

/// Until `publish`, the system removes it however the process ends. Where the file system cannot,
/// such as NFS or FAT, it is a `leftover` beside the target.
///
/// Members throw `std::system_error`.
class draft {
 public:
  /// It gets the target's permissions, or if there is none, `mode` less the umask. On Windows it
  /// gets the folder's.
  draft(std::filesystem::path target, unsigned mode);
  draft(const draft&) = delete;
  draft& operator=(const draft&) = delete;
  ~draft();

  /// Open to read and write.
  const descriptor& contents() const noexcept { return contents_; }
  /// What a process that is killed now leaves behind, or an empty path.
  const std::filesystem::path& leftover() const noexcept { return leftover_; }
  /// Windows refuses while anything has the target open.
  void publish();

 private:
  std::filesystem::path target_;
  std::filesystem::path leftover_;
  descriptor contents_;
};

}  // namespace lanepack::detail
