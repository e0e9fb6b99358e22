#include "base/system/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system/posix/errors.hpp"

namespace lanepack::detail {
namespace {

file_facts facts_in(const struct stat& status) {
  const mode_t mode = status.st_mode;
  return {S_ISREG(mode)                      ? file_kind::regular
          : S_ISDIR(mode)                    ? file_kind::folder
          : S_ISFIFO(mode) || S_ISSOCK(mode) ? file_kind::pipe
                                             : file_kind::other,
          {status.st_dev, status.st_ino},
          static_cast<std::uint64_t>(status.st_size)};
}

/// Repeats a read or a write that a signal, or a stream left non-blocking, has put off.
template <class Transfer>
size_t patiently(int stream, short readiness, const Transfer& transfer) {
  for (;;) {
    const ssize_t step = transfer();
    if (step >= 0) return step;
    if (errno != EINTR && errno != EAGAIN) throw_errno();
    pollfd awaited{stream, readiness, 0};
    ::poll(&awaited, 1, -1);
  }
}

}  // namespace

std::optional<file_facts> facts_at(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return facts_in(status);
}

descriptor descriptor::open_to_read(const std::filesystem::path& path, bool waits) {
  return descriptor(
      or_errno(::open(path.c_str(), O_RDONLY | O_CLOEXEC | (waits ? 0 : O_NONBLOCK))));
}

descriptor descriptor::copy_of(int number) {
  return descriptor(or_errno(::fcntl(number, F_DUPFD_CLOEXEC, 0)));
}

descriptor::~descriptor() {
  if (number_ >= 0) ::close(number_);
}

file_facts descriptor::facts() const {
  struct stat status {};
  or_errno(::fstat(number_, &status));
  return facts_in(status);
}

std::uint64_t descriptor::position() const { return or_errno(::lseek(number_, 0, SEEK_CUR)); }

size_t descriptor::read_at(std::uint64_t offset, char* target, size_t bytes) const {
  return or_errno(::pread(number_, target, bytes, static_cast<off_t>(offset)));
}

size_t descriptor::write_at(std::uint64_t offset, std::string_view bytes) const {
  return or_errno(::pwrite(number_, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
}

size_t descriptor::read(char* target, size_t bytes) const {
  return patiently(number_, POLLIN, [&] { return ::read(number_, target, bytes); });
}

void descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        patiently(number_, POLLOUT, [&] { return ::write(number_, bytes.data(), bytes.size()); }));
  }
}

void descriptor::sync() const { or_errno(::fsync(number_)); }

void descriptor::close() { or_errno(::close(std::exchange(number_, -1))); }

}  // namespace lanepack::detail
