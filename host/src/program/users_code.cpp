#include "program/users_code.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

using words = std::vector<std::string_view>;

/// A declaration at file scope, a function, or an include.
struct part {
  std::string_view text;
  words meaning;  // Equal for those that declare the same.
};

class splitter {
 public:
  /// Macros last from one text to the next.
  std::vector<part> split(std::string_view text) {
    all_ = scan_source(text);
    own_macros_.clear();
    std::vector<part> parts;
    for (size_t begin = 0, end = 0; begin < all_.size(); begin = end) {
      const bool is_directive = all_[begin].in_directive != 0;
      end = is_directive ? read_directive(begin) : read_declaration(begin);
      if (is_directive ? word(begin + 1) != "include" : !stands_alone(begin, end)) continue;
      words meaning = words_of(begin, end);
      // A file that we do not see may use any macro.
      if (is_directive) meaning.insert(meaning.end(), own_macros_.begin(), own_macros_.end());
      const char* first = word(begin).data();
      const auto size = static_cast<size_t>(word(end - 1).data() - first) + word(end - 1).size();
      parts.push_back({{first, size}, with_macros(std::move(meaning))});
    }
    return is_lost_ ? std::vector<part>() : parts;
  }

 private:
  std::string_view word(size_t at) const { return at < all_.size() ? all_[at].text : ""; }
  words words_of(size_t begin, size_t end) const {
    words found;
    for (; begin < end; ++begin) found.push_back(word(begin));
    return found;
  }

  /// These two return the end of what starts at `begin`.
  size_t read_directive(size_t begin) {
    size_t end = begin + 1;
    while (end < all_.size() && all_[end].in_directive > 1) ++end;
    if (word(begin + 1) == "undef") macros_.erase(word(begin + 2));
    if (word(begin + 1) == "define") {
      const words macro = words_of(begin + 2, end);
      is_lost_ |= std::count(macro.begin(), macro.end(), "{") !=
                  std::count(macro.begin(), macro.end(), "}");
      if (!macro.empty()) macros_[macro[0]].insert(macro);
      own_macros_.push_back(word(begin + 2));
    }
    return end;
  }

  size_t read_declaration(size_t begin) {
    // A macro may stand for whole declarations, and then needs no semicolon.
    const auto macro = macros_.find(word(begin));
    bool ends_at_bracket =
        macro != macros_.end() && among(macro->second.begin()->back(), {"}", ";"});
    bool has_parameters = false;
    bool is_initialised = false;
    for (size_t at = begin, depth = 0; at < all_.size(); ++at) {
      while (at < all_.size() && all_[at].in_directive == 1) at = read_directive(at);
      const std::string_view here = word(at);
      if (depth == 0) {
        if (here == ";") return at + 1;
        if (among(here, {"struct", "union", "enum"})) has_parameters = false;
        has_parameters |= here == "(" && word(at - 1) != "__attribute__";
        is_initialised |= here == "=";
        is_lost_ |= here == "}";
        ends_at_bracket |= here == "{" && has_parameters && !is_initialised;
      }
      if (among(here, {"(", "[", "{"})) ++depth;
      if (!among(here, {")", "]", "}"}) || depth == 0) continue;
      --depth;
      if (depth == 0 && ends_at_bracket) return at + 1;
    }
    return all_.size();
  }

  /// Whether skipping these tokens leaves the preprocessor as it would be after them.
  bool stands_alone(size_t begin, size_t end) const {
    size_t open = 0;
    for (size_t at = begin; at < end; ++at) {
      if (all_[at].in_directive != 2 || word(at) == "pragma") continue;
      if (among(word(at), {"if", "ifdef", "ifndef"})) {
        ++open;
      } else if (open == 0 || !among(word(at), {"elif", "else", "endif"})) {
        return false;
      }
      open -= word(at) == "endif" ? 1 : 0;
    }
    return open == 0;
  }

  /// Adds the definitions of the macros that it names, and of those that they name.
  words with_macros(words meaning) const {
    std::set<std::string_view> added;
    for (size_t at = 0; at < meaning.size(); ++at) {
      const auto macro = macros_.find(meaning[at]);
      if (macro == macros_.end() || !added.insert(macro->first).second) continue;
      for (const words& each : macro->second)
        meaning.insert(meaning.end(), each.begin(), each.end());
    }
    return meaning;
  }

  std::vector<source_token> all_;
  /// Every definition since the last #undef, since we do not know which branches are taken.
  std::map<std::string_view, std::set<words>> macros_;
  /// Whether braces have not paired up, so that a statement could be taken for a declaration.
  bool is_lost_ = false;
  words own_macros_;  // Those that this text has defined so far.
};

}  // namespace

std::vector<std::string> without_repeats(const std::vector<std::string_view>& texts) {
  struct kind {
    size_t number;
    size_t count;
  };
  splitter reader;
  std::vector<std::vector<part>> parts;
  std::map<words, kind> kinds;
  for (const std::string_view text : texts) {
    for (const part& each : parts.emplace_back(reader.split(text)))
      ++kinds.emplace(each.meaning, kind{kinds.size(), 0}).first->second.count;
  }

  std::vector<std::string> guarded(texts.size());
  for (size_t k = 0; k < texts.size(); ++k) {
    const char* copied = texts[k].data();
    std::ptrdiff_t line = 1;
    const auto copy_to = [&](const char* end, const std::string& directives) {
      line += std::count(copied, end, '\n');
      guarded[k].append(std::exchange(copied, end), end).append("\n" + directives);
      guarded[k].append("\n#line " + std::to_string(line) + "\n");
    };
    for (const part& each : parts[k]) {
      const auto [number, count] = kinds.at(each.meaning);
      if (count == 1) continue;
      const std::string guard = "lpk_has_part_" + std::to_string(number);
      copy_to(each.text.data(), ("#ifndef " + guard).append("\n#define ").append(guard));
      copy_to(each.text.data() + each.text.size(), "#endif");
    }
    guarded[k].append(copied, texts[k].data() + texts[k].size());
  }
  return guarded;
}

}  // namespace lanepack::detail
