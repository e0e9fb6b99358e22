#include "layer/core/options.hpp"

#include "device/sources.hpp"

namespace lanepack::detail::layer {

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
