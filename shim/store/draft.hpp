// A new file that takes another's place when it is whole.
#pragma once

#include <filesystem>
#include <string>

namespace lanepack::detail {

/// It has no name until `publish`, so that nothing is left however the process ends. On a file
/// system without such files, such as NFS or FAT, it has a hidden name beside the target.
///
/// Members throw `std::system_error`.
class draft {
 public:
  /// It gets the target's permissions, or if there is none, `mode` less the umask.
  draft(std::filesystem::path target, unsigned mode);
  draft(const draft&) = delete;
  draft& operator=(const draft&) = delete;
  ~draft();

  /// Open to read and write.
  int descriptor() const noexcept { return descriptor_; }
  /// Empty while it has none.
  const std::string& name() const noexcept { return name_; }
  void publish();

 private:
  std::filesystem::path target_;
  std::string name_;
  int descriptor_ = -1;
};

}  // namespace lanepack::detail
