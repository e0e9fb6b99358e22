#include "expression/syntax.hpp"

#include <algorithm>

namespace lanepack::detail {
namespace {

/// Higher binds more tightly. 0 for anything but a binary operator above the conditional.
int precedence(const std::string& op) {
  if (among(op, {"*", "/", "%"})) return 10;
  if (among(op, {"+", "-"})) return 9;
  if (among(op, {"<<", ">>"})) return 8;
  if (is_ordering(op)) return 7;
  if (is_equality(op)) return 6;
  return op == "&" ? 5 : op == "^" ? 4 : op == "|" ? 3 : op == "&&" ? 2 : op == "||" ? 1 : 0;
}

bool starts_type(const std::string& word) {
  return facts_named(word).components != 0 ||
         among(word, {"bool", "half", "void", "signed", "unsigned", "struct", "union", "enum",
                      "const", "volatile", "global", "__global", "constant", "__constant"});
}

/// Throws `error` at anything it does not know.
class parser {
 public:
  parser(const tokens& all, std::deque<node>& nodes, const name_test& is_type)
      : all_(all), nodes_(nodes), is_type_(is_type) {}

  void whole() {
    sequence();
    expect("");
  }

 private:
  using nodes = std::vector<node*>;
  // Twice what `tokenize` allows, which cannot count casts to the user's types.
  static constexpr size_t most_levels = 410;

  const std::string& token(size_t at) const { return at < all_.size() ? all_[at] : past_end_; }
  const std::string& next() const { return token(at_); }
  bool take(std::string_view wanted) {
    if (next() != wanted) return false;
    ++at_;
    return true;
  }
  void expect(std::string_view wanted) {
    if (!take(wanted)) throw error("unexpected token");
  }

  node* add(form shape, const std::string& word, size_t begin, const nodes& parts = {}) {
    node& made = nodes_.emplace_back();
    made.shape = shape;
    made.word = word;
    made.begin = begin;
    made.end = at_;
    made.parts.assign(parts.begin(), parts.end());
    for (node* part : parts) part->parent = &made;
    return &made;
  }

  node* sequence() {
    node* left = conditional();
    while (take(",")) left = add(form::binary, ",", left->begin, {left, conditional()});
    return left;
  }

  node* conditional() {
    node* test = binary(1);
    if (!take("?")) return test;
    node* chosen = sequence();
    expect(":");
    return add(form::conditional, "?", test->begin, {test, chosen, conditional()});
  }

  node* binary(int least) {
    node* left = unary();
    while (precedence(next()) >= least) {
      const std::string& op = all_[at_++];
      left = add(form::binary, op, left->begin, {left, binary(precedence(op) + 1)});
    }
    return left;
  }

  node* unary() {
    if (++levels_ > most_levels) throw error("too deep");
    const size_t begin = at_;
    node* made = nullptr;
    if (take("sizeof")) {
      made = add(form::prefix, "sizeof", begin, type_in_parentheses() ? nodes{} : nodes{unary()});
    } else if (among(next(), {"-", "+", "!", "~", "*", "&"})) {
      ++at_;
      made = add(form::prefix, all_[begin], begin, {unary()});
    } else if (const auto target = type_in_parentheses()) {
      made = cast(*target, begin);
    } else {
      made = postfix(primary());
    }
    --levels_;
    return made;
  }

  /// A name that we do not know is a type if nothing else could stand there.
  std::optional<std::string> type_in_parentheses() {
    if (next() != "(" || !is_identifier(token(at_ + 1))) return {};
    size_t close = at_ + 1;
    while (is_identifier(token(close)) || token(close) == "*") ++close;
    const bool is_known = starts_type(token(at_ + 1)) || (is_type_ && is_type_(token(at_ + 1)));
    if (is_known && token(close) == "[") close += token(close + 1) == "]" ? 2 : 3;
    if (token(close) != ")") return {};
    const std::string& after = token(close + 1);
    const bool operand_follows = is_identifier(after) || among(after, {"(", "{", "~", "!"}) ||
                                 (!after.empty() && is_number(after));
    if (!is_known && token(close - 1) != "*" && !(close == at_ + 2 && operand_follows)) return {};
    std::string name = joined(slice(all_, at_ + 1, close));
    name.pop_back();
    at_ = close + 1;
    return name;
  }

  node* cast(const std::string& target, size_t begin) {
    nodes parts;
    const bool may_be_vector =
        facts_named(target).components > 1 || (is_identifier(target) && !starts_type(target));
    if (next() == "{") {
      initialisers(parts);
    } else if (may_be_vector && next() == "(") {
      parts = arguments();
    } else {
      return add(form::cast, target, begin, {unary()});
    }
    return postfix(add(form::cast, target, begin, parts));
  }

  void initialisers(nodes& found) {
    expect("{");
    while (!take("}")) {
      if (next() == "." || next() == "[") {
        while (!next().empty() && !take("=")) ++at_;
      }
      if (next() == "{") {
        initialisers(found);
      } else {
        found.push_back(conditional());
      }
      if (next() != "}") expect(",");
    }
  }

  nodes arguments() {
    nodes found;
    expect("(");
    while (!take(")")) {
      if (!found.empty()) expect(",");
      found.push_back(conditional());
    }
    return found;
  }

  node* primary() {
    const size_t begin = at_;
    if (take("(")) {
      node* inner = sequence();
      expect(")");
      inner->begin = begin;
      inner->end = at_;
      ++inner->parentheses;
      return inner;
    }
    const std::string& word = token(at_++);
    if (is_identifier(word)) {
      return next() == "(" ? add(form::call, word, begin, arguments())
                           : add(form::name, word, begin);
    }
    if (word.empty() || !(is_number(word) || word[0] == '\'')) throw error("no operand");
    return add(form::literal, word, begin);
  }

  node* postfix(node* base) {
    while (among(next(), {"[", ".", "->"})) {
      if (take("[")) {
        node* place = sequence();
        expect("]");
        base = add(form::index, "[", base->begin, {base, place});
        continue;
      }
      if (next() == "->") base = add(form::prefix, "*", base->begin, {base});
      const std::string& member = token(at_ + 1);
      if (!is_identifier(member)) throw error("no member");
      at_ += 2;
      base = add(form::member, member, base->begin, {base});
    }
    return base;
  }

  const tokens& all_;
  std::deque<node>& nodes_;
  const name_test& is_type_;
  std::string past_end_;
  size_t at_ = 0;
  size_t levels_ = 0;
};

}  // namespace

bool node::is_guarded() const {
  for (const node* part = this; part->parent != nullptr; part = part->parent) {
    const node& above = *part->parent;
    if (part->is_branch() || (above.is(form::binary, {"&&", "||"}) && &above.right() == part))
      return true;
  }
  return false;
}

std::optional<syntax> syntax::parse(const std::string& text, const name_test& is_type) try {
  syntax tree;
  tree.text = text;
  tree.words = tokenize(text, &tree.starts);
  parser(tree.words, tree.nodes, is_type).whole();
  return tree;
} catch (const error&) {
  return {};
}

std::string syntax::spelling(size_t begin, size_t end) const {
  constexpr size_t most = 100;
  std::string spelled;
  for (size_t at = begin; at < end; ++at) {
    if (spelled.size() > most) return spelled + "...";
    if (at != begin && starts[at] != starts[at - 1] + words[at - 1].size()) spelled += ' ';
    spelled += words[at];
  }
  return spelled;
}

std::string syntax::operand(const node& part) const {
  const bool is_loose = part.shape == form::binary || part.shape == form::conditional;
  return is_loose ? "(" + bare(part) + ")" : bare(part);
}

}  // namespace lanepack::detail
