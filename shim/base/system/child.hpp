// A child process, which does not outlive its owner. Linux and Windows have it.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "base/system/descriptor.hpp"

namespace lanepack::detail {

class child {
 public:
  /// Runs `command` from the PATH, with no shell. `settings` are more NAME=VALUE for its
  /// environment. `streams` are our descriptors for its stdin, stdout and stderr.
  child(std::vector<std::string> command, std::vector<std::string> settings,
        std::array<int, 3> streams);
  child(const child&) = delete;
  child& operator=(const child&) = delete;
  ~child();

  void kill();
  /// Waits, and says how it failed: "status 1", or a signal's name. Empty if it did not.
  std::string wait();

 private:
  struct process;
  std::unique_ptr<process> running_;
};

struct pipe_ends {
  descriptor reader;
  descriptor writer;
};
pipe_ends make_pipe();

}  // namespace lanepack::detail
