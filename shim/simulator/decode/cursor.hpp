// Reads a word of a listing from left to right.
#pragma once

#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace lanepack::simulator {

struct not_understood {};

/// Members throw `not_understood` if the text is not what they ask for.
class cursor {
 public:
  explicit cursor(std::string_view text) : rest_(text) {}

  bool at_end() const { return rest_.empty(); }
  bool at_digit() const { return !at_end() && rest_[0] >= '0' && rest_[0] <= '9'; }

  bool skip(std::string_view text) {
    if (rest_.substr(0, text.size()) != text) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  void expect(std::string_view text) { require(skip(text)); }

  /// The index of the first that the text starts with.
  unsigned one_of(std::initializer_list<std::string_view> choices) {
    for (const auto& choice : choices) {
      if (skip(choice)) return &choice - choices.begin();
    }
    throw not_understood();
  }

  /// In two's complement.
  std::uint64_t number(int base = 10) {
    const bool negative = skip("-");
    if (skip("0x")) base = 16;
    std::uint64_t value = 0;
    const auto [end, failure] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, base);
    require(failure == std::errc());
    rest_.remove_prefix(end - rest_.data());
    return negative ? -value : value;
  }

  static void require(bool holds) {
    if (!holds) throw not_understood();
  }

 private:
  std::string_view rest_;
};

}  // namespace lanepack::simulator
