#include "run/checker.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <memory>
#include <set>
#include <system_error>

#include "base/system/memory_file.hpp"
#include "layer/core/settings.hpp"
#include "transform/abi/records.h"

namespace lanepack::runner {
namespace {

constexpr int status_with_findings = 66;

/// By lp_cpu_fault: what is wrong, and what the finding's lanes have to do with it.
constexpr std::array<std::array<const char*, 2>, 7> faults{{
    {"only some lanes of the subgroup reach this call", "missing lanes"},
    {"only some work-items of the work-group reach this barrier", "missing lanes"},
    {"lanes name different lanes to broadcast from", "lanes that differ from the lowest"},
    {"a broadcast from a lane that does not exist", "lanes that ask for one"},
    {"a shuffle or broadcast from a lane that does not exist or is not active",
     "lanes that ask for one"},
    {"a block read or write in a short subgroup", "missing lanes"},
    {"a block is misaligned: a read needs 4 bytes, a write 16, and a write to an image 4", "lanes"},
}};

/// As in "0-3, 7".
std::string ranges_of(std::uint64_t lanes) {
  const auto has = [&](unsigned lane) { return lane < 64 && (lanes >> lane & 1) != 0; };
  std::string text;
  for (unsigned lane = 0; lane < 64; ++lane) {
    if (!has(lane)) continue;
    if (!has(lane - 1)) {
      text += (text.empty() ? "" : ", ") + std::to_string(lane);
    } else if (!has(lane + 1)) {
      text += "-" + std::to_string(lane);
    }
  }
  return text;
}

std::string counted(size_t count, const char* one, const char* several) {
  return (count == 0 ? "no" : std::to_string(count)) + " " + (count == 1 ? one : several);
}

size_t report(const std::string& records) {
  const auto all = std::make_unique<lp_cpu_report>();
  records.copy(reinterpret_cast<char*>(all.get()), sizeof(*all));
  std::set<std::string> texts;
  for (const lp_cpu_finding& found : all->findings) {
    if (found.key == 0) continue;
    const auto& [fault, role] = faults.at(found.fault);
    texts.insert(std::string(found.place, strnlen(found.place, sizeof(found.place))) + ": " +
                 fault + "\n  work-group (" + std::to_string(found.group[0]) + ", " +
                 std::to_string(found.group[1]) + ", " + std::to_string(found.group[2]) +
                 "), subgroup " + std::to_string(found.subgroup) + "; " + role + ": " +
                 ranges_of(found.lanes) + "\n");
  }
  for (const std::string& text : texts) std::cerr << text;
  std::cerr << "lanepack: " << counted(texts.size(), "finding", "findings") << " in "
            << counted(all->launches, "launch", "launches") << '\n';
  return texts.size();
}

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

int run_checked(const std::function<int()>& start) {
  const detail::memory_file records(std::string(sizeof(lp_cpu_report), '\0'));
  setenv(detail::layer::findings_variable, records.path().c_str(), 1);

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
  const bool found = report(records.contents()) != 0;
  if (WIFEXITED(status))
    return WEXITSTATUS(status) == 0 && found ? status_with_findings : WEXITSTATUS(status);
  std::signal(WTERMSIG(status), SIG_DFL);
  sigprocmask(SIG_SETMASK, &before, nullptr);
  raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

}  // namespace lanepack::runner
