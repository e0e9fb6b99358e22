#include "base/disk_cache.hpp"

#include <algorithm>
#include <vector>

#include "base/files.hpp"
#include "base/system/environment.hpp"
#include "base/system/folders.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t usual_limit = 256 << 20;

/// A file is a line with this checksum of the rest, then the whole key, then the value.
std::string checksum(std::string_view bytes) {
  return std::to_string(std::hash<std::string_view>()(bytes));
}

std::string sized(const std::string& text) { return std::to_string(text.size()) + ":" + text; }

fs::path usual_folder() {
  const fs::path folder = cache_folder();
  return folder.empty() || environment("LANEPACK_CACHE") == "0" ? fs::path() : folder / "programs";
}

}  // namespace

disk_cache::disk_cache(const std::vector<std::string>& owner)
    : disk_cache(owner, usual_folder(), usual_limit) {}

disk_cache::disk_cache(const std::vector<std::string>& owner, fs::path folder, std::uint64_t limit)
    : folder_(std::move(folder)), limit_(limit) {
  for (const std::string& part : owner) owner_ += sized(part);
}

fs::path disk_cache::path_of(const std::string& whole_key) const {
  return folder_ / checksum(whole_key);
}

std::optional<std::string> disk_cache::load(const std::string& key) const try {
  if (!is_on()) return std::nullopt;
  const std::string whole_key = sized(owner_ + key);
  const fs::path path = path_of(whole_key);
  const std::string file = read_file(path, limit_).value_or("");
  const size_t line = file.find('\n');
  const std::string_view rest = std::string_view(file).substr(line + 1);
  if (file.substr(0, line) != checksum(rest) || rest.substr(0, whole_key.size()) != whole_key)
    return std::nullopt;
  std::error_code read_only;
  fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);
  return std::string(rest.substr(whole_key.size()));
} catch (const error&) {
  return std::nullopt;
}

void disk_cache::store(const std::string& key, const std::string& value) const try {
  if (!is_on()) return;
  const std::string whole_key = sized(owner_ + key);
  const std::string rest = whole_key + value;
  fs::create_directories(folder_);
  replace_file(path_of(whole_key), checksum(rest) + "\n" + rest, false);
  prune();
} catch (const std::runtime_error&) {  // The next process builds it again.
}

void disk_cache::prune() const {
  std::vector<std::tuple<fs::file_time_type, std::uint64_t, fs::path>> files;
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    if (file.is_regular_file()) files.emplace_back(file.last_write_time(), file.file_size(), file);
  }
  std::sort(files.rbegin(), files.rend());
  std::uint64_t total = 0;
  for (const auto& [used, bytes, path] : files) {
    if ((total += bytes) > limit_) fs::remove(path);
  }
}

}  // namespace lanepack::detail
