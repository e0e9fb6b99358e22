// The exceptions lanepack throws.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace lanepack {

/// The base of every lanepack exception. `what()` names the cause.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An OpenCL call failed. `what()` names the call.
class opencl_error : public error {
 public:
  opencl_error(const std::string& call, int status);
  int status() const noexcept { return status_; }

 private:
  int status_;
};

/// OpenCL C source did not compile. `log()` is the compiler's whole output.
class build_error : public error {
 public:
  build_error(const std::string& message, std::string log) : error(message), log_(std::move(log)) {}
  const std::string& log() const noexcept { return log_; }

 private:
  std::string log_;
};

}  // namespace lanepack
