#include "files/file.hpp"

#include "lanepack/error.hpp"

namespace lanepack::cli {

using detail::descriptor;
using detail::file_kind;

std::optional<file_id> id_of(const std::filesystem::path& path) {
  const auto facts = detail::facts_at(path);
  return facts ? std::optional(facts->id) : std::nullopt;
}

std::uint64_t integer_at(std::string_view data, std::uint64_t offset, size_t bytes) {
  std::uint64_t number = 0;
  if (offset < data.size()) data.copy(reinterpret_cast<char*>(&number), bytes, offset);
  return number;
}

file file::open_to_read(const std::filesystem::path& path) {
  file opened([&] { return descriptor::open_to_read(path); }, path.u8string());
  opened.size();
  return opened;
}

file::file(const std::function<descriptor()>& open, std::string name) : name_(std::move(name)) {
  opened_ = named(open);
}

file_id file::id() const {
  return named([&] { return opened_.facts().id; });
}

std::uint64_t file::size() const {
  if (part_size_) return *part_size_;
  const detail::file_facts facts = named([&] { return opened_.facts(); });
  if (facts.kind == file_kind::folder) fail("is a directory");
  if (facts.kind == file_kind::pipe) fail("is a pipe, not a regular file");
  if (facts.kind != file_kind::regular) fail("is a device or a socket, not a regular file");
  return facts.size;
}

file file::part(std::uint64_t offset, std::uint64_t bytes, std::string name) const {
  require(offset, bytes);
  file window([&] { return descriptor::copy_of(opened_.number()); }, std::move(name));
  window.start_ = start_ + offset;
  window.part_size_ = bytes;
  return window;
}

void file::require(std::uint64_t offset, std::uint64_t bytes) const {
  const std::uint64_t held = size();
  if (offset > held || bytes > held - offset) {
    fail("is truncated: it should hold " + std::to_string(bytes) + " bytes from byte " +
         std::to_string(offset) + " on, but ends at byte " + std::to_string(held));
  }
}

void file::read(std::uint64_t offset, char* target, size_t bytes) const {
  for (size_t done = 0; done < bytes;) {
    const size_t step =
        named([&] { return opened_.read_at(start_ + offset + done, target + done, bytes - done); });
    if (step == 0) fail("was truncated while it was being read");
    done += step;
  }
}

std::string file::read(std::uint64_t offset, size_t bytes) const {
  require(offset, bytes);
  std::string text(bytes, '\0');
  read(offset, text.data(), bytes);
  return text;
}

std::uint64_t file::read_integer(std::uint64_t offset, size_t bytes) const {
  return integer_at(read(offset, bytes), 0, bytes);
}

void file::write(std::uint64_t offset, const char* source, size_t bytes) const {
  for (size_t done = 0; done < bytes;)
    done += named([&] { return opened_.write_at(offset + done, {source + done, bytes - done}); });
}

void file::sync() const {
  named([&] { opened_.sync(); });
}

void file::close() {
  named([&] { opened_.close(); });
}

void file::fail(const std::string& cause) const { throw error(name_ + ": " + cause); }

}  // namespace lanepack::cli
