// Probe results and program binaries, kept between processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lanepack::detail {

/// Never throws for the disk's sake: whatever is wrong with a file, it is as if there were none.
class disk_cache {
 public:
  /// Keeps nothing.
  disk_cache() = default;
  /// In the user's cache folder, unless `LANEPACK_CACHE` is 0. `owner` is what every value depends
  /// on.
  explicit disk_cache(const std::vector<std::string>& owner);
  /// An empty `folder` keeps nothing. Past `limit` bytes, the files least lately used go.
  disk_cache(const std::vector<std::string>& owner, std::filesystem::path folder,
             std::uint64_t limit);

  bool is_on() const { return !folder_.empty(); }
  /// `key` is all that the value depends on, besides the owner.
  std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, const std::string& value) const;

 private:
  std::filesystem::path path_of(const std::string& whole_key) const;
  void prune() const;

  std::string owner_;
  std::filesystem::path folder_;
  std::uint64_t limit_ = 0;
};

}  // namespace lanepack::detail
