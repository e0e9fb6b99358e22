#include "files/output_file.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "environment.hpp"
#include "files/streams.hpp"
#include "lanepack/error.hpp"
#include "store/files.hpp"

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished{nullptr};

/// For a draft that has a name.
void remove_unfinished_on_signals() {
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGABRT, SIGBUS,
                           SIGSEGV, SIGILL, SIGFPE, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM}) {
    const auto previous = std::signal(number, [](int caught) {
      if (const char* path = unfinished.load()) ::unlink(path);
      std::signal(caught, SIG_DFL);
      std::raise(caught);
    });
    if (previous == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
  }
}

fs::path writable_target(const std::string& path) {
  std::error_code cause;
  const fs::file_status status = fs::status(path, cause);
  if (!fs::status_known(status)) throw error(path + ": " + cause.message());
  if (fs::exists(status)) {
    if (fs::is_directory(status)) throw error(path + ": is a directory");
    if (!fs::is_regular_file(status))
      throw error(path + ": the output must be a regular file, or - for stdout");
    if (::access(path.c_str(), W_OK) != 0) throw error(path + ": " + std::strerror(errno));
  }
  fs::path target = detail::link_target(path);
  if (!target.has_filename()) throw error("the output '" + path + "' has no file name");
  return target;
}

/// /var/tmp is on a disk even where /tmp lives in memory.
fs::path scratch_folder() {
  if (const std::string set = detail::environment("TMPDIR"); !set.empty()) return set;
  return ::access("/var/tmp", W_OK | X_OK) == 0 ? "/var/tmp" : "/tmp";
}

}  // namespace

output_file::output_file(const std::string& path) try {
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
  if (path == standard_stream) {
    stream_ = take_standard_output();
    target_ = scratch_folder() / "lanepack-scratch";
    contents_ = make_scratch();
    return;
  }
  target_ = writable_target(path);
  draft_.emplace(target_, 0666);
  contents_.emplace(::dup(draft_->descriptor()), path);
  if (draft_->name().empty()) return;
  unfinished = draft_->name().c_str();
  remove_unfinished_on_signals();
} catch (const std::system_error& failure) {
  throw error(path + ": " + failure.code().message());
}

output_file::~output_file() { unfinished = nullptr; }

std::optional<file_id> output_file::existing() const {
  return stream_ ? stream_->id() : id_of(target_);
}

file output_file::make_scratch() const {
  const std::string called =
      stream_ ? "temporary file in " + target_.parent_path().string() + " (TMPDIR chooses)"
              : "temporary file beside " + contents_->name();
  try {
    return {::dup(detail::draft(target_, 0600).descriptor()), called};
  } catch (const std::system_error& failure) {
    throw error(called + ": " + failure.code().message());
  }
}

void output_file::commit() try {
  if (stream_) {
    send(*contents_, *stream_);
    return stream_->close();
  }
  contents_->close();
  draft_->publish();
} catch (const std::system_error& failure) {
  contents_->fail(failure.code().message());
}

}  // namespace lanepack::cli
