#include "files/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <vector>

namespace lanepack::cli {
namespace {

constexpr size_t transfer_bytes = 1 << 20;

/// Repeats a read or a write that a signal, or a stream left non-blocking, has put off.
template <class Transfer>
size_t patiently(const file& stream, short readiness, const Transfer& transfer) {
  for (;;) {
    const ssize_t step = transfer();
    if (step >= 0) return step;
    if (errno != EINTR && errno != EAGAIN) stream.fail(std::strerror(errno));
    pollfd awaited{stream.descriptor(), readiness, 0};
    ::poll(&awaited, 1, -1);
  }
}

bool is_pipe(const struct stat& status) {
  return S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
}

std::optional<file_id> pipe_at(const std::string& path) {
  struct stat status {};
  const int failed =
      path == standard_stream ? ::fstat(STDIN_FILENO, &status) : ::stat(path.c_str(), &status);
  if (failed != 0 || !is_pipe(status)) return std::nullopt;
  return file_id(status.st_dev, status.st_ino);
}

file spool(const file& pipe, const file& copy,
           const std::function<void(const file&)>& check_start) {
  std::vector<char> piece(transfer_bytes);
  std::uint64_t size = 0;
  while (const size_t step = patiently(
             pipe, POLLIN, [&] { return ::read(pipe.descriptor(), piece.data(), piece.size()); })) {
    copy.write(size, piece.data(), step);
    if (size < transfer_bytes && size + step >= transfer_bytes)
      check_start(copy.part(0, size + step, pipe.name()));
    size += step;
  }
  return copy.part(0, size, pipe.name());
}

}  // namespace

void reserve_standard_descriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // The wrong way round, so that using it still fails.
    if (::fcntl(number, F_GETFD) < 0)
      ::open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool are_one_stream(const std::string& path, const std::string& other) {
  if (path == standard_stream && other == standard_stream) return true;
  const auto pipe = pipe_at(path);
  return pipe && pipe == pipe_at(other);
}

file open_file_or_stream(const std::string& path, const scratch_maker& make_scratch,
                         const std::function<void(const file&)>& check_start) {
  const bool standard = path == standard_stream;
  const bool piped = pipe_at(path).has_value();
  if (!standard && !piped) return file::open_to_read(path);
  const file stream(standard ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC),
                    standard ? "standard input" : path);
  if (piped) return spool(stream, make_scratch(), check_start);
  if (::isatty(stream.descriptor()) != 0) stream.fail("is a terminal; pipe or redirect a file in");
  // An earlier reader of a redirected file may have taken its start.
  const std::uint64_t size = stream.size();
  const auto taken = std::min<std::uint64_t>(::lseek(stream.descriptor(), 0, SEEK_CUR), size);
  return stream.part(taken, size - taken, stream.name());
}

file take_standard_output() {
  file stream(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  if (::isatty(stream.descriptor()) != 0)
    stream.fail("is a terminal, and the result is binary; pipe or redirect it");
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return stream;
}

void send(const file& contents, const file& stream) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe then fails the write.
  std::vector<char> piece(transfer_bytes);
  const std::uint64_t size = contents.size();
  for (std::uint64_t first = 0; first < size; first += piece.size()) {
    const size_t count = std::min<std::uint64_t>(piece.size(), size - first);
    contents.read(first, piece.data(), count);
    for (size_t sent = 0; sent < count;) {
      sent += patiently(stream, POLLOUT,
                        [&] { return ::write(stream.descriptor(), &piece[sent], count - sent); });
    }
  }
}

}  // namespace lanepack::cli
