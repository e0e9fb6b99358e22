#include "expression/comparison.hpp"

#include <utility>

namespace lanepack::detail {
namespace {

bool is_opening(const std::string& token) { return among(token, {"(", "[", "{"}); }
bool is_closing(const std::string& token) { return among(token, {")", "]", "}"}); }

/// Binds less tightly than any comparison. The empty token stands for either end.
bool is_looser(const std::string& token) {
  return among(token, {"", ",", "?", ":", "&&", "||", "&", "|", "^"});
}

/// Where the operand of a comparison that starts at `at` would end.
size_t operand_end(const tokens& all, size_t at) {
  for (; at < all.size(); ++at) {
    const std::string& token = all[at];
    if (is_looser(token) || is_closing(token) || is_ordering(token) || is_equality(token)) break;
    if (is_opening(token)) at = closing_bracket(all, at);
  }
  return at;
}

std::optional<operand> read_operand(const tokens& side) {
  if (side.size() == 1) {
    if (const auto literal = parse_constant(side[0])) return operand{{}, false, *literal};
    return is_identifier(side[0]) ? std::optional(operand{side[0], false, {}}) : std::nullopt;
  }
  if (const auto inner = enclosed(side, 0, "(")) return read_operand(*inner);
  if (const auto inner = enclosed(side, 1, "("); inner && side[0] == "fabs") {
    auto read = read_operand(*inner);
    if (!read || read->name.empty()) return {};
    read->magnitude = true;
    return read;
  }
  if (side.empty() || !among(side[0], {"-", "+"})) return {};
  auto read = read_operand(slice(side, 1, side.size()));
  if (!read || !read->name.empty()) return {};
  if (side[0] == "-") read->literal.number = -read->literal.number;
  return read;
}

}  // namespace

std::optional<comparison> comparison_at(const tokens& all, size_t at) {
  const auto token = [&](size_t k) { return k < all.size() ? all[k] : ""; };
  const std::string before = token(at - 1);
  if (!is_looser(before) && !is_opening(before) && !is_equality(before)) return {};

  const size_t middle = operand_end(all, at);
  const std::string op = token(middle);
  if (!is_ordering(op) && !is_equality(op)) return {};
  const size_t end = operand_end(all, middle + 1);
  if (is_equality(op) && (is_equality(before) || is_ordering(token(end)))) return {};
  return comparison{slice(all, at, middle), op, slice(all, middle + 1, end), end};
}

std::optional<simple_comparison> as_simple(const comparison& found) {
  auto left = read_operand(found.left);
  auto right = read_operand(found.right);
  if (!left || !right) return {};
  std::string op = found.op;
  if (left->name.empty()) {
    std::swap(left, right);
    if (is_ordering(op)) op[0] = op[0] == '<' ? '>' : '<';
  }
  return simple_comparison{*left, op, *right};
}

}  // namespace lanepack::detail
