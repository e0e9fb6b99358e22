#include "base/files.hpp"

#include <system_error>

#include "base/system/draft.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {

namespace fs = std::filesystem;

fs::path link_target(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

std::optional<std::string> read_file(const fs::path& path, std::uint64_t limit) try {
  const descriptor file = descriptor::open_to_read(path);
  const file_facts facts = file.facts();
  if (facts.kind != file_kind::regular) throw error("is not a regular file");
  if (facts.size > limit) throw error("is larger than " + std::to_string(limit) + " bytes");
  std::string contents(facts.size, '\0');
  size_t size = 0;
  while (const size_t step = file.read(contents.data() + size, contents.size() - size))
    size += step;
  contents.resize(size);
  return contents;
} catch (const std::system_error& failure) {
  const std::error_code cause = failure.code();
  if (cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory)
    return std::nullopt;
  throw error("cannot be read: " + cause.message());
}

void replace_file(const fs::path& path, std::string_view contents, bool durable) try {
  draft next(path, 0600);
  next.contents().write_all(contents);
  if (durable) next.contents().sync();
  next.publish();
} catch (const std::system_error& failure) {
  throw error("cannot be written: " + failure.code().message());
}

}  // namespace lanepack::detail
