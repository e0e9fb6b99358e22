#include "base/system/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/system/posix/errors.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {
namespace {

/// Those of `texts`, then `more`, then a null.
std::vector<char*> pointers(std::vector<std::string>& texts, char** more = nullptr) {
  std::vector<char*> all;
  all.reserve(texts.size());
  for (std::string& text : texts) all.push_back(text.data());
  for (; more != nullptr && *more != nullptr; ++more) all.push_back(*more);
  all.push_back(nullptr);
  return all;
}

}  // namespace

struct child::process {
  pid_t id = 0;
};

child::child(std::vector<std::string> command, std::vector<std::string> settings,
             std::array<int, 3> streams)
    : running_(std::make_unique<process>()) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int its = 0; its < 3; ++its) {
    if (streams[its] != its) posix_spawn_file_actions_adddup2(&actions, streams[its], its);
  }
  // A child that inherits an ignored SIGCHLD could not learn how its own children end.
  posix_spawnattr_t signals;
  posix_spawnattr_init(&signals);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGCHLD);
  posix_spawnattr_setsigdefault(&signals, &restored);
  posix_spawnattr_setflags(&signals, POSIX_SPAWN_SETSIGDEF);
  const int cause = posix_spawnp(&running_->id, command[0].c_str(), &actions, &signals,
                                 pointers(command).data(), pointers(settings, environ).data());
  posix_spawnattr_destroy(&signals);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) throw error("cannot run " + command[0] + ": " + std::strerror(cause));
}

child::~child() {
  if (!running_) return;
  kill();
  ::waitpid(running_->id, nullptr, 0);
}

void child::kill() { ::kill(running_->id, SIGKILL); }

std::string child::wait() {
  const pid_t id = std::exchange(running_, nullptr)->id;
  int status = 0;
  while (::waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) return "an unknown status";
  }
  if (WIFSIGNALED(status)) return ::strsignal(WTERMSIG(status));
  return WEXITSTATUS(status) == 0 ? "" : "status " + std::to_string(WEXITSTATUS(status));
}

pipe_ends make_pipe() {
  std::array<int, 2> ends{};
  or_errno(::pipe2(ends.data(), O_CLOEXEC));
  return {descriptor(ends[0]), descriptor(ends[1])};
}

}  // namespace lanepack::detail
