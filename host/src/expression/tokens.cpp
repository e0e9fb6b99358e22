#include "expression/tokens.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "lanepack/error.hpp"

namespace lanepack::detail {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view opening = "([{";
constexpr std::string_view closing = ")]}";

// Compilers recurse over an expression, and end the process when their stack is full.
constexpr size_t most_tokens = 8192;
constexpr size_t most_levels = 200;

bool is_in(char c, std::string_view set) { return set.find(c) != npos; }

/// The length of the token that `text` starts with.
size_t token_length(std::string_view text) {
  size_t end = 1;
  if (is_number(text)) {
    const auto continues = [&](char c, char before) {
      return is_word(c) || c == '.' || (is_in(c, "+-") && is_in(before, "eEpP"));
    };
    while (end < text.size() && continues(text[end], text[end - 1])) ++end;
  } else if (is_word(text[0])) {
    while (end < text.size() && is_word(text[end])) ++end;
  } else if (is_in(text[0], "'\"")) {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  } else {
    for (const std::string_view op :
         {"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->",
          "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="}) {
      if (text.substr(0, op.size()) == op) return op.size();
    }
  }
  return end;
}

/// The length of the comment that `text` starts with, or 0.
size_t comment_length(std::string_view text) {
  if (text.substr(0, 2) == "//") return std::min(text.find('\n'), text.size());
  return text.substr(0, 2) == "/*" ? std::min(text.find("*/", 2), text.size() - 2) + 2 : 0;
}

void check_token(std::string_view token) {
  const char first = token[0];
  if (first == '\'' && (token.size() == 1 || token.back() != first))
    throw error("a ' is not closed");
  if (is_word(first) || is_in(first, "'()[]{}+-*/%<>=!~&|^?:,.")) return;
  if (first < ' ' || first > '~') throw error("it has a character that is not plain ASCII");
  throw error(std::string("'") + first + "' cannot stand in an expression" +
              (first == '"' ? "; there are no strings, and a member is written x.name" : ""));
}

void check_brackets(const tokens& all, bool has_comment) {
  std::string open;
  for (const std::string& token : all) {
    if (is_in(token[0], opening)) open += token[0];
    if (token == "=" && open.find('{') == npos) throw error("'=' assigns; '==' compares");
    if (!is_in(token[0], closing)) continue;
    if (open.empty() || opening.find(open.back()) != closing.find(token[0])) {
      throw error("a '" + token + "' closes nothing");
    }
    open.pop_back();
  }
  if (!open.empty()) {
    throw error(std::string("a '") + open.back() + "' is not closed" +
                (has_comment ? "; '//' starts a comment, and '/' divides" : ""));
  }
}

/// Whether `all[at]` closes a cast. One to the user's type is known only by a bracket after it.
bool ends_cast(const tokens& all, size_t at) {
  static const auto* const types =
      new std::set<std::string>{"bool", "char", "uchar", "short", "ushort", "int",
                                "uint", "long", "ulong", "float", "double"};
  return all[at] == ")" && at + 1 < all.size() &&
         (all[at + 1] == "(" || types->count(all[at - 1]) != 0);
}

/// A level is a bracket, a `?`, or a prefix operator or cast whose operand has not yet ended.
void check_nesting(const tokens& all) {
  struct bracket {
    size_t levels;  // Its own and those around it, with the `?`s in it so far.
    size_t prefixes = 0;
  };
  std::vector<bracket> open{{0}};
  bool after_operand = false;
  for (size_t at = 0; at < all.size(); ++at) {
    const std::string& token = all[at];
    const bool is_operand =
        token != "sizeof" && (is_word(token[0]) || is_number(token) || token[0] == '\'');
    bracket& here = open.back();
    if (is_in(token[0], opening)) {
      open.push_back({here.levels + here.prefixes + 1});
    } else if (is_in(token[0], closing)) {
      open.pop_back();
      open.back().prefixes += ends_cast(all, at) ? 1 : 0;
    } else if (!is_operand) {
      here.levels += token == "?" ? 1 : 0;
      here.prefixes = after_operand ? 0 : here.prefixes + 1;
    }
    if (open.back().levels + open.back().prefixes > most_levels)
      throw error("it is nested more than " + std::to_string(most_levels) + " levels deep");
    after_operand = is_operand || (is_in(token[0], closing) && !ends_cast(all, at));
  }
}

}  // namespace

bool among(std::string_view token, std::initializer_list<std::string_view> set) {
  return std::find(set.begin(), set.end(), token) != set.end();
}
bool is_ordering(std::string_view token) { return among(token, {"<", "<=", ">", ">="}); }
bool is_equality(std::string_view token) { return among(token, {"==", "!="}); }

std::string mirrored(std::string op) {
  if (is_ordering(op)) op[0] = op[0] == '<' ? '>' : '<';
  return op;
}

bool is_qualifier(std::string_view word) {
  return among(word,
               {"const", "volatile", "restrict", "static", "inline", "extern", "global", "__global",
                "constant", "__constant", "local", "__local", "private", "__private"});
}

bool is_number(std::string_view token) {
  return is_digit(token[0]) || (token[0] == '.' && token.size() > 1 && is_digit(token[1]));
}

tokens tokenize(std::string_view text, std::vector<size_t>* starts) {
  const size_t size = text.size();
  tokens all;
  bool has_comment = false;
  while (!text.empty()) {
    size_t length = 1;
    if (const size_t comment = comment_length(text)) {
      has_comment |= text[1] == '/';
      if (text[1] == '*' && text.find("*/", 2) == npos) throw error("a comment is not closed");
      length = comment;
    } else if (!is_in(text[0], " \t\r\n")) {
      length = token_length(text);
      check_token(all.emplace_back(text.substr(0, length)));
      if (starts != nullptr) starts->push_back(size - text.size());
      if (all.size() > most_tokens) {
        throw error("it has more than " + std::to_string(most_tokens) +
                    " tokens; pass long lists as a table");
      }
    }
    text.remove_prefix(length);
  }
  if (all.empty()) throw error("it is empty");
  check_brackets(all, has_comment);
  check_nesting(all);
  return all;
}

std::vector<source_token> scan_source(std::string_view source) {
  std::vector<source_token> all;
  size_t in_directive = 0;
  bool is_continued = false;
  for (size_t length = 0; !source.empty(); source.remove_prefix(length)) {
    length = comment_length(source);
    if (length != 0) continue;
    length = 1;
    if (source[0] == '\\') {
      is_continued = true;
    } else if (source[0] == '\n') {
      if (!std::exchange(is_continued, false)) in_directive = 0;
    } else if (source[0] > ' ') {
      length = token_length(source);
      in_directive += in_directive != 0 || source[0] == '#' ? 1 : 0;
      all.push_back({source.substr(0, length), in_directive});
    }
  }
  return all;
}

bool names_variable(std::string_view text, std::string_view name) try {
  if (text.find(name) == std::string_view::npos) return false;
  const tokens all = tokenize(text);
  for (size_t at = 0; at < all.size(); ++at) {
    if (all[at] == name && (at == 0 || (all[at - 1] != "." && all[at - 1] != "->"))) return true;
  }
  return false;
} catch (const error&) {  // Building the program reports it, and names the expression.
  return false;
}

std::string joined(const tokens& all) {
  std::string text;
  for (const std::string& token : all) text.append(token).append(" ");
  return text;
}

tokens slice(const tokens& all, size_t begin, size_t end) {
  return {all.data() + begin, all.data() + end};
}

}  // namespace lanepack::detail
