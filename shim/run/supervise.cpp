#include "run/supervise.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace lanepack::runner {
namespace {

constexpr int status_with_findings = 66;

/// Passes on the signals in `caught`, except a terminal's, which the child gets by itself.
int wait_for(pid_t child, const sigset_t& caught) {
  for (int status = 0;;) {
    siginfo_t signal{};
    if (sigwaitinfo(&caught, &signal) < 0) continue;
    if (signal.si_signo != SIGCHLD && signal.si_code != SI_KERNEL) kill(child, signal.si_signo);
    if (waitpid(child, &status, WNOHANG) == child) return status;
  }
}

}  // namespace

int supervise(const std::function<int()>& start, const std::function<bool()>& conclude) {
  sigset_t caught;
  sigset_t before;
  sigemptyset(&caught);
  for (const int each : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaddset(&caught, each);
  sigprocmask(SIG_BLOCK, &caught, &before);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, nullptr);
    _exit(start());
  }

  const int status = wait_for(child, caught);
  const bool found = conclude();
  if (WIFEXITED(status))
    return WEXITSTATUS(status) == 0 && found ? status_with_findings : WEXITSTATUS(status);
  std::signal(WTERMSIG(status), SIG_DFL);
  sigprocmask(SIG_SETMASK, &before, nullptr);
  raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

}  // namespace lanepack::runner
