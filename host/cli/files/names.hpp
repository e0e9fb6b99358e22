// What the names of files and archive members say.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace lanepack::cli {

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

/// Whether `name` ends in `extension`, in any case. `extension` is in lower case.
inline bool has_extension(std::string name, std::string_view extension) {
  std::transform(name.begin(), name.end(), name.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  return ends_with(name, extension);
}

}  // namespace lanepack::cli
