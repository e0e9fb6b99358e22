#include "system/self.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "base/system/process.hpp"
#include "lanepack/error.hpp"

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished{nullptr};
void (*inherited_for_children)(int) = SIG_DFL;

}  // namespace

std::vector<std::string> start_command(int argc, char** argv) {
  // Were it ignored, neither the command nor PoCL, which starts a linker, could learn how a child
  // has ended.
  inherited_for_children = std::signal(SIGCHLD, SIG_DFL);
  return {argv, argv + argc};
}

void restore_inherited_signals() { std::signal(SIGCHLD, inherited_for_children); }

fs::path own_path() {
  std::error_code unknown;
  return fs::read_symlink(own_program(), unknown);
}

std::string own_program() { return "/proc/self/exe"; }

std::string system_name() {
  utsname names{};
  ::uname(&names);
  // After its numbers, a release has whatever its builder chose.
  const std::string release = names.release;
  return "Linux " + release.substr(0, release.find_first_not_of("0123456789.")) + " on " +
         names.machine;
}

// A signal handler would not do: PoCL's compiler puts its own in its place.
void watch_for_crashes() {
  const std::string hint = detail::memory_cap_hint();
  const pid_t worker = hint.empty() ? -1 : ::fork();
  if (worker == 0) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (worker <= 0) return;
  int status = 0;
  if (::waitpid(worker, &status, 0) < 0) throw error("cannot wait for a child process");
  if (WIFEXITED(status)) ::_exit(WEXITSTATUS(status));
  if (WTERMSIG(status) != SIGABRT && WTERMSIG(status) != SIGSEGV) std::raise(WTERMSIG(status));
  std::cerr << "lanepack: the OpenCL driver crashed" << hint << '\n';
  ::_exit(1);
}

void be_expendable() {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{};
  ::setrlimit(RLIMIT_CORE, &no_core);
}

bool is_terminal(int stream) { return ::isatty(stream) != 0; }

void reserve_standard_descriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // The wrong way round, so that using it still fails.
    if (::fcntl(number, F_GETFD) < 0)
      ::open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

detail::descriptor divert_standard_output() {
  detail::descriptor taken = detail::descriptor::copy_of(STDOUT_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  return taken;
}

void survive_failed_writes(bool on_pipes) {
  std::signal(SIGXFSZ, SIG_IGN);
  if (on_pipes) std::signal(SIGPIPE, SIG_IGN);
}

void remove_on_interrupt(const fs::path* leftover) {
  unfinished = leftover == nullptr ? nullptr : leftover->c_str();
  if (leftover == nullptr) return;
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

fs::path unquoted_path(const fs::path& folder, const fs::path& spare) {
  fs::create_directory_symlink(folder, spare);
  return spare;
}

}  // namespace lanepack::cli
