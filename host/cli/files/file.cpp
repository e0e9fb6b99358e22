#include "files/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "lanepack/error.hpp"

namespace lanepack::cli {

std::optional<file_id> id_of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return file_id(status.st_dev, status.st_ino);
}

std::uint64_t integer_at(std::string_view data, std::uint64_t offset, size_t bytes) {
  std::uint64_t number = 0;
  if (offset < data.size()) data.copy(reinterpret_cast<char*>(&number), bytes, offset);
  return number;
}

file file::open_to_read(const std::string& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  file opened(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), path);
  opened.size();
  return opened;
}

file::file(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {
  if (descriptor_ < 0) fail(std::strerror(errno));
}

file::file(file&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      name_(std::move(other.name_)),
      start_(other.start_),
      part_size_(other.part_size_) {}

file& file::operator=(file&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  start_ = other.start_;
  part_size_ = other.part_size_;
  return *this;
}

file::~file() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

file_id file::id() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail(std::strerror(errno));
  return {status.st_dev, status.st_ino};
}

std::uint64_t file::size() const {
  if (part_size_) return *part_size_;
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail(std::strerror(errno));
  if (S_ISDIR(status.st_mode)) fail("is a directory");
  if (S_ISFIFO(status.st_mode)) fail("is a pipe, not a regular file");
  if (!S_ISREG(status.st_mode)) fail("is a device or a socket, not a regular file");
  return status.st_size;
}

file file::part(std::uint64_t offset, std::uint64_t bytes, std::string name) const {
  require(offset, bytes);
  file window(::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0), std::move(name));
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
    const ssize_t step = ::pread(descriptor_, target + done, bytes - done,
                                 static_cast<off_t>(start_ + offset + done));
    if (step < 0) fail(std::strerror(errno));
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
  for (size_t done = 0; done < bytes;) {
    const ssize_t step =
        ::pwrite(descriptor_, source + done, bytes - done, static_cast<off_t>(offset + done));
    if (step < 0) fail(std::strerror(errno));
    done += step;
  }
}

void file::sync() const {
  if (::fsync(descriptor_) != 0) fail(std::strerror(errno));
}

void file::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(std::strerror(errno));
}

void file::fail(const std::string& cause) const { throw error(name_ + ": " + cause); }

}  // namespace lanepack::cli
