#include "lower/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace lanepack::lower {
namespace {

template <class Result>
Result checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

}  // namespace

memory_file::memory_file(std::string_view contents)
    : descriptor_(checked(memfd_create("lanepack", MFD_CLOEXEC), "memfd_create")) {
  for (size_t done = 0; done < contents.size();) {
    done += checked(
        pwrite(descriptor_, &contents[done], contents.size() - done, static_cast<off_t>(done)),
        "write");
  }
}

memory_file::~memory_file() { close(descriptor_); }

std::string memory_file::path() const {
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor_);
}

std::string memory_file::contents() const {
  std::string text(checked(lseek(descriptor_, 0, SEEK_END), "lseek"), '\0');
  text.resize(checked(pread(descriptor_, text.data(), text.size(), 0), "read"));
  return text;
}

finished run_process(std::vector<std::string> command, std::string_view input) {
  const memory_file streams[] = {memory_file(input), memory_file(), memory_file()};
  std::vector<char*> words(command.size() + 1);
  for (size_t k = 0; k < command.size(); ++k) words[k] = command[k].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int k = 0; k < 3; ++k)
    posix_spawn_file_actions_adddup2(&actions, streams[k].descriptor(), k);
  // A child that inherits an ignored SIGCHLD could not learn how its own children end.
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGCHLD);
  posix_spawnattr_setsigdefault(&settings, &restored);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGDEF);
  pid_t id = 0;
  const int cause = posix_spawn(&id, words[0], &actions, &settings, words.data(), environ);
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0)
    throw std::system_error(cause, std::generic_category(), "cannot run " + command[0]);

  int status = -1;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) continue;
  return {status == 0, streams[1].contents(), streams[2].contents()};
}

}  // namespace lanepack::lower
