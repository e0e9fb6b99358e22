// A child process that prints to a file, so that several can run side by side.
#pragma once

#include <filesystem>
#include <optional>

#include "base/files.hpp"
#include "base/system/child.hpp"
#include "base/system/draft.hpp"
#include "system/self.hpp"

namespace lanepack::cli {

class logged_child {
 public:
  logged_child(std::vector<std::string> command, std::vector<std::string> settings,
               std::filesystem::path log)
      : log_(std::move(log)) {
    detail::draft file(log_, 0600);
    file.publish();
    const int number = file.contents().number();
    process_.emplace(std::move(command), std::move(settings),
                     std::array{standard_input, number, number});
  }

  /// Says how it failed, if it did.
  std::string wait() { return process_->wait(); }
  std::string log() const { return detail::read_file(log_, longest_log).value_or(""); }

 private:
  static constexpr std::uint64_t longest_log = 16 << 20;

  std::filesystem::path log_;
  std::optional<detail::child> process_;
};

}  // namespace lanepack::cli
