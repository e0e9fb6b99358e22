// Probe results and program binaries, kept between processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "device/description.hpp"

namespace lanepack::detail {

/// Never throws for the disk's sake: whatever is wrong with a file, it is as if there were none.
class disk_cache {
 public:
  /// In the user's cache folder, unless `LANEPACK_CACHE` or, on PoCL, `POCL_KERNEL_CACHE` is 0.
  explicit disk_cache(const description& device);
  /// An empty `folder` keeps nothing. Past `limit` bytes, the files least lately used go.
  disk_cache(const description& device, std::filesystem::path folder, std::uint64_t limit);

  bool is_on() const { return !folder_.empty(); }
  /// `key` is all that the value depends on, besides the device and its driver.
  std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, const std::string& value) const;

 private:
  std::filesystem::path path_of(const std::string& whole_key) const;
  void prune() const;

  std::string device_;
  std::filesystem::path folder_;
  std::uint64_t limit_;
};

}  // namespace lanepack::detail
