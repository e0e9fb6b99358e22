#include "store/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <system_error>

#include "environment.hpp"
#include "lanepack/error.hpp"
#include "store/draft.hpp"

namespace lanepack::detail {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* in_home) {
  // The XDG specification says to ignore a relative path.
  if (const fs::path set = environment(variable); set.is_absolute()) return set / "lanepack";
  if (const fs::path home = environment("HOME"); home.is_absolute())
    return home / in_home / "lanepack";
  return {};
}

fs::path link_target(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

std::optional<std::string> read_file(const fs::path& path, std::uint64_t limit) {
  std::error_code cause;
  const fs::file_status status = fs::status(path, cause);
  if (status.type() == fs::file_type::not_found) return std::nullopt;
  if (cause) throw error("cannot be read: " + cause.message());
  if (!fs::is_regular_file(status)) throw error("is not a regular file");
  if (fs::file_size(path, cause) > limit)
    throw error("is larger than " + std::to_string(limit) + " bytes");
  std::ifstream in(path, std::ios::binary);
  if (!in) throw error("cannot be read: " + std::generic_category().message(errno));
  std::ostringstream contents;
  contents << in.rdbuf();
  return contents.str();
}

void replace_file(const fs::path& path, std::string_view contents, bool durable) try {
  draft next(path, 0600);
  ssize_t step = 0;
  while (!contents.empty() &&
         (step = ::write(next.descriptor(), contents.data(), contents.size())) > 0)
    contents.remove_prefix(step);
  if (!contents.empty() || (durable && ::fsync(next.descriptor()) != 0))
    throw std::system_error(errno, std::generic_category());
  next.publish();
} catch (const std::system_error& failure) {
  throw error("cannot be written: " + failure.code().message());
}

}  // namespace lanepack::detail
