// How a launch fails.
#pragma once

#include <lanepack/error.hpp>

namespace lanepack::simulator {

/// Why an instruction cannot be executed. Whoever catches it adds the kernel and the place.
class fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A thread has failed.
class launch_error : public error {
 public:
  launch_error(const std::string& message, unsigned offset) : error(message), offset_(offset) {}
  /// Of its instruction in the machine code.
  unsigned offset() const noexcept { return offset_; }

 private:
  unsigned offset_;
};

}  // namespace lanepack::simulator
