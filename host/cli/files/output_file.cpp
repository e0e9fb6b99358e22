#include "files/output_file.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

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
    if (!fs::is_regular_file(status)) throw error(path + ": the output must be a regular file");
    if (::access(path.c_str(), W_OK) != 0) throw error(path + ": " + std::strerror(errno));
  }
  fs::path target = detail::link_target(path);
  if (!target.has_filename()) throw error("the output '" + path + "' has no file name");
  return target;
}

detail::draft draft_of(const fs::path& target, const std::string& called) try {
  return {target, 0666};
} catch (const std::system_error& failure) {
  throw error(called + ": " + failure.code().message());
}

}  // namespace

output_file::output_file(const std::string& path)
    : target_(writable_target(path)),
      draft_(draft_of(target_, path)),
      contents_(::dup(draft_.descriptor()), path) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
  if (draft_.name().empty()) return;
  unfinished = draft_.name().c_str();
  remove_unfinished_on_signals();
}

output_file::~output_file() { unfinished = nullptr; }

file output_file::make_scratch() const {
  const std::string called = "temporary file beside " + contents_.name();
  return {::dup(draft_of(target_, called).descriptor()), called};
}

void output_file::commit() try {
  contents_.close();
  draft_.publish();
} catch (const std::system_error& failure) {
  contents_.fail(failure.code().message());
}

}  // namespace lanepack::cli
