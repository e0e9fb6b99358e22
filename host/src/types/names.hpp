// What OpenCL C takes for a name, in any locale.
#pragma once

#include <algorithm>
#include <string_view>

namespace lanepack::detail {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool is_word(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

inline bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::all_of(text.begin(), text.end(), is_word);
}

}  // namespace lanepack::detail
