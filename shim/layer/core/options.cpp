#include "layer/core/options.hpp"

#include <cctype>

namespace lanepack::detail::layer {

std::vector<std::string> words_of(std::string_view options) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (const char c : options) {
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted || std::isspace(static_cast<unsigned char>(c)) == 0) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

std::vector<std::string> values_of(std::string_view flag, std::string_view options) {
  std::vector<std::string> values;
  bool pending = false;
  for (const std::string& word : words_of(options)) {
    if (pending) {
      values.push_back(word);
    } else if (word != flag && word.rfind(flag, 0) == 0) {
      values.push_back(word.substr(flag.size()));
    }
    pending = word == flag;
  }
  return values;
}

std::string for_the_driver(std::string options) {
  constexpr std::string_view hint = "-cl-no-subgroup-ifp";
  for (size_t at = 0; (at = options.find(hint, at)) != std::string::npos;)
    options.erase(at, hint.size());
  return options;
}

}  // namespace lanepack::detail::layer
