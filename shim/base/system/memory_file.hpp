// Running a program on text in memory, which needs no folder to write to and leaves nothing behind.
// Only Linux has it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lanepack::detail {

/// A file with no name of its own. Members throw `std::system_error`.
class memory_file {
 public:
  explicit memory_file(std::string_view contents = {});
  memory_file(const memory_file&) = delete;
  memory_file& operator=(const memory_file&) = delete;
  ~memory_file();

  int descriptor() const { return descriptor_; }
  /// By which this user's other processes can open it.
  std::string path() const;
  std::string contents() const;

 private:
  int descriptor_;
};

struct finished {
  bool succeeded = false;  // Also false if the application collects every child's status itself.
  std::string output;
  std::string errors;
};

/// Throws `error` if `command` cannot be run.
finished run_process(std::vector<std::string> command, std::string_view input);

}  // namespace lanepack::detail
