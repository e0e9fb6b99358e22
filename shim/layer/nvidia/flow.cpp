#include "layer/nvidia/flow.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace lanepack::detail::layer::nvidia {
namespace {

constexpr std::string_view separators = " \t\r\n,;:{}()";

/// Hands out words and punctuation, and passes over comments.
struct scanner {
  std::string_view text;
  size_t at = 0;
  size_t start = 0;  // Of the last token.

  void skip_past(std::string_view end) {
    at = std::min(text.find(end, at), text.size() - end.size()) + end.size();
  }

  /// Empty at the end.
  std::string_view next() {
    start = at = std::min(text.find_first_not_of(" \t\r\n,", at), text.size());
    while (text.substr(at, 2) == "//" || text.substr(at, 2) == "/*") {
      skip_past(text[at + 1] == '/' ? "\n" : "*/");
      start = at = std::min(text.find_first_not_of(" \t\r\n,", at), text.size());
    }
    if (at == text.size()) return {};
    if (text[at++] == '"') {
      skip_past("\"");
    } else if (separators.find(text[start]) == std::string_view::npos) {
      at = std::min(text.find_first_of(separators, at), text.size());
    }
    return text.substr(start, at - start);
  }

  std::vector<std::string_view> rest_of_statement() {
    std::vector<std::string_view> words;
    for (auto word = next(); !word.empty() && word != ";"; word = next()) words.push_back(word);
    return words;
  }
};

/// Reads from a function's opening brace to its closing one.
std::optional<std::vector<block>> read_body(scanner& in) {
  constexpr std::string_view next_block = "(next)";
  constexpr std::string_view end = "(end)";
  using names = std::vector<std::string_view>;
  std::vector<block> blocks(1);
  std::vector<names> targets;  // One for each block that is complete.
  std::map<std::string_view, size_t> labels;
  std::map<std::string_view, names> tables;
  const auto close_block = [&](names successors) {
    if (blocks.back().code.empty()) return;
    targets.push_back(std::move(successors));
    blocks.emplace_back();
  };

  bool clear = true;
  std::string_view label;
  for (int depth = 1; depth != 0;) {
    std::string_view word = in.next();
    const size_t offset = in.start;
    if (word.empty()) return std::nullopt;
    if (word == "{" || word == "}") {
      depth += word == "{" ? 1 : -1;
    } else if (word == ".loc") {
      in.skip_past("\n");
    } else if (word[0] == '.') {
      const names operands = in.rest_of_statement();
      if (word == ".branchtargets") tables[label] = operands;
    } else if (word.find('.') == std::string_view::npos && scanner(in).next() == ":") {
      in.next();
      close_block({next_block});
      label = word;
      clear &= labels.emplace(label, blocks.size() - 1).second;
    } else if (word != ";") {
      const bool guarded = word[0] == '@';
      if (guarded) word = in.next();
      const names operands = in.rest_of_statement();
      blocks.back().code.push_back(
          {offset, word, operands, in.text.substr(offset, in.text.find('\n', in.at) - offset)});
      const std::string_view kind = word.substr(0, word.find('.'));
      const std::string_view last = operands.empty() ? "" : operands.back();
      if (kind != "bra" && kind != "brx" && kind != "ret" && kind != "exit") continue;
      names successors = kind == "brx" ? tables[last] : names{kind == "bra" ? last : end};
      clear &= !successors.empty();
      if (guarded) successors.push_back(next_block);
      close_block(successors);
    }
  }
  close_block({end});
  labels[end] = blocks.size() - 1;
  for (size_t k = 0; k < targets.size(); ++k) {
    labels[next_block] = k + 1;
    for (const std::string_view name : targets[k]) {
      if (labels.count(name) == 0) return std::nullopt;
      blocks[k].successors.push_back(labels[name]);
    }
  }
  return clear ? std::optional(blocks) : std::nullopt;
}

}  // namespace

std::vector<bool> function::after(size_t start, size_t fence) const {
  std::vector<bool> reached(blocks.size());
  for (std::vector<size_t> pending = blocks[start].successors; !pending.empty();) {
    const size_t k = pending.back();
    pending.pop_back();
    if (k == fence || reached[k]) continue;
    reached[k] = true;
    pending.insert(pending.end(), blocks[k].successors.begin(), blocks[k].successors.end());
  }
  return reached;
}

std::vector<size_t> function::joins() const {
  // The joins form a tree with the end at its root. A block's join is where its successors' paths
  // to the root meet; repeating that settles the loops.
  const size_t root = blocks.size() - 1;
  std::vector<size_t> join(blocks.size(), none);
  const auto meet = [&](size_t a, size_t b) {
    std::vector<bool> above_a(blocks.size());
    for (; a != none; a = join[a]) above_a[a] = true;
    while (!above_a[b]) b = join[b];
    return b;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t k = root; k-- != 0;) {
      size_t found = none;
      for (const size_t successor : blocks[k].successors) {
        if (successor == root || join[successor] != none)
          found = found == none ? successor : meet(found, successor);
      }
      changed |= std::exchange(join[k], found) != found;
    }
  }
  return join;
}

std::vector<function> functions_of(std::string_view module) {
  std::vector<function> found;
  scanner in{module};
  std::string_view opening;  // The directive that a brace would be the body of.
  for (auto word = in.next(); !word.empty(); word = in.next()) {
    if (word == ".entry" || word == ".func") opening = word;
    if (word == "{" && !opening.empty()) {
      const size_t body = in.at;
      if (auto blocks = read_body(in))
        found.push_back({opening == ".entry", body, std::move(*blocks)});
    }
    if (word == "{" || word == ";") opening = {};
  }
  return found;
}

}  // namespace lanepack::detail::layer::nvidia
