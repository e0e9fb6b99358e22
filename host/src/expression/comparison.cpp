#include "expression/comparison.hpp"

#include <algorithm>
#include <utility>

namespace lanepack::detail {
namespace {

bool among(const std::string& token, std::initializer_list<std::string_view> set) {
  return std::find(set.begin(), set.end(), token) != set.end();
}
bool is_ordering(const std::string& token) { return among(token, {"<", "<=", ">", ">="}); }
bool is_equality(const std::string& token) { return among(token, {"==", "!="}); }

/// Binds less tightly than any comparison. The empty token stands for either end.
bool is_looser(const std::string& token) {
  return among(token, {"", "(", ")", "[", "]", "{", "}", ",", "?", ":", "&&", "||", "&", "|", "^"});
}

class reader {
 public:
  reader(const tokens& all, size_t at) : all_(all), at_(at) {}

  size_t position() const { return at_; }
  std::string peek() const { return at_ < all_.size() ? all_[at_] : ""; }
  std::string next() { return at_ < all_.size() ? all_[at_++] : ""; }

  std::optional<operand> read_operand(int depth = 0) {
    const std::string token = next();
    if (token.empty() || depth > max_depth) return {};
    if (token == "-" || token == "+") {
      auto inner = read_operand(depth + 1);
      if (!inner || !inner->name.empty()) return {};
      if (token == "-") inner->literal.number = -inner->literal.number;
      return inner;
    }
    if (token == "(" || token == "fabs") {
      if (token == "fabs" && next() != "(") return {};
      auto inner = read_operand(depth + 1);
      if (!inner || next() != ")" || (token == "fabs" && inner->name.empty())) return {};
      inner->magnitude |= token == "fabs";
      return inner;
    }
    if (const auto literal = parse_constant(token)) return operand{{}, false, *literal};
    if (is_identifier(token)) return operand{token, false, {}};
    return {};
  }

 private:
  static constexpr int max_depth = 64;
  const tokens& all_;
  size_t at_;
};

}  // namespace

std::optional<comparison> comparison_at(const tokens& all, size_t at) {
  const std::string before = at == 0 ? "" : all[at - 1];
  // After a closing bracket comes an operator, or what a cast applies to.
  if (among(before, {")", "]", "}"})) return {};

  reader in(all, at);
  auto left = in.read_operand();
  std::string op = in.next();
  if (!left || !(is_ordering(op) || is_equality(op))) return {};
  auto right = in.read_operand();
  const std::string after = in.peek();
  if (!right || among(after, {"(", "[", "{"})) return {};

  const bool owns_left = is_looser(before) || (is_ordering(op) && is_equality(before));
  const bool owns_right =
      is_looser(after) || is_equality(after) || (is_ordering(op) && is_ordering(after));
  if (!owns_left || !owns_right) return {};

  if (left->name.empty()) {
    std::swap(left, right);
    if (is_ordering(op)) op[0] = op[0] == '<' ? '>' : '<';
  }
  return comparison{*left, op, *right, in.position()};
}

}  // namespace lanepack::detail
