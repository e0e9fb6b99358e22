// A progress bar on stderr, if that is a terminal.
#pragma once

#include <cstdint>
#include <cstring>
#include <iostream>
#include <string>

#include "system/self.hpp"

namespace lanepack::cli {

/// Work that is done in one step draws nothing. The bar is erased when the work ends or fails.
class progress {
 public:
  progress(const char* label, std::uint64_t total) : label_(label), total_(total) {}
  progress(const progress&) = delete;
  progress& operator=(const progress&) = delete;
  ~progress() { erase(); }

  void advance(std::uint64_t steps) {
    done_ += steps;
    if (!on_terminal_ || done_ >= total_) return erase();
    const int percent =
        static_cast<int>(100 * static_cast<double>(done_) / static_cast<double>(total_));
    if (percent == drawn_) return;
    drawn_ = percent;
    std::string bar(percent / 4, '#');
    bar.resize(25, ' ');
    std::cerr << '\r' << label_ << " [" << bar << "] " << percent << '%';
  }

 private:
  void erase() {
    if (drawn_ >= 0) std::cerr << '\r' << std::string(std::strlen(label_) + 32, ' ') << '\r';
    drawn_ = -1;
  }

  const char* label_;
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  int drawn_ = -1;
  bool on_terminal_ = is_terminal(standard_error);
};

}  // namespace lanepack::cli
