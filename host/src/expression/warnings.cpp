#include "expression/warnings.hpp"

#include <algorithm>

namespace lanepack::detail {
namespace {

constexpr size_t most_warnings = 8;

/// Whether a comment has only numbers, operators and names that the expression could use.
bool reads_as_code(const typed_syntax& tree, const syntax& uncommented, size_t begin, size_t end) {
  return std::all_of(uncommented.nodes.begin(), uncommented.nodes.end(), [&](const node& part) {
    if (part.is(form::binary, {","})) return false;
    const size_t start = uncommented.starts[part.begin + part.parentheses];
    if (start < begin || start >= end) return true;
    if (part.shape == form::call)
      return family_of(part.word) != family::none || tree.users.function(part.word) != nullptr;
    if (part.shape == form::literal) return of_literal(part.word, tree.literals).is_scalar();
    return part.shape != form::name || tree.names.count(part.word) != 0 ||
           tree.users.is_macro(part.word);
  });
}

/// For a `//` straight after token `at`, if the text would also parse with a `/` there.
std::string floor_division_warning(const typed_syntax& tree, size_t at) {
  const std::string& text = tree.text;
  const size_t slashes = text.find_first_not_of(" \t", tree.starts[at] + tree.words[at].size());
  if (slashes == std::string::npos || text.compare(slashes, 2, "//") != 0) return {};
  const size_t end = std::min(text.find_first_of("\r\n", slashes), text.size());
  const auto divided = syntax::parse(text.substr(0, slashes) + " " + text.substr(slashes + 1));
  if (!divided || !reads_as_code(tree, *divided, slashes, end)) return {};
  const auto part = std::find_if(divided->nodes.begin(), divided->nodes.end(), [&](const node& n) {
    return n.is(form::binary, {"/"}) && n.left().end == at + 1;
  });
  if (part == divided->nodes.end()) return {};
  const std::string quotient =
      divided->spelling(part->left()) + " / " + divided->spelling(part->right());
  return "'" + text.substr(slashes, std::min<size_t>(end - slashes, 100)) +
         "' is a comment in C, and is ignored; to divide, write " + quotient +
         ", which rounds integers towards zero, or floor(" + quotient + ") for floats";
}

}  // namespace

std::vector<std::string> warnings_of(const typed_syntax& tree, const std::optional<type>& result) {
  std::vector<std::string> all;
  const auto add = [&](const std::string& warning) {
    if (!warning.empty() && all.size() < most_warnings &&
        std::find(all.begin(), all.end(), warning) == all.end())
      all.push_back(warning);
  };
  for (size_t at = 0; at < tree.words.size(); ++at) add(floor_division_warning(tree, at));
  for (const node& part : tree.nodes) {
    for (const std::string& warning :
         {notation_warning(tree, part), arithmetic_warning(tree, part, result)}) {
      if (!warning.empty() && !tree.is_in_macro(part)) add(warning);
    }
  }
  return all;
}

}  // namespace lanepack::detail
