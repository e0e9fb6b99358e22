#include "expression/meaning.hpp"

#include <algorithm>
#include <cmath>

#include "expression/constant.hpp"
#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

/// Any value of the type that C converts both to.
meaning common_type(const meaning& left, const meaning& right) {
  if (left.is_vector() && (right.is_scalar() || right.type_name == left.type_name))
    return any_of_type(left.type_name);
  if (right.is_vector() && left.is_scalar()) return any_of_type(right.type_name);
  if (!left.is_scalar() || !right.is_scalar()) return {};
  if (left.is_floating() || right.is_floating()) {
    const bool wide = left.kind == number::float64 || right.kind == number::float64;
    meaning both = any_of_type(wide ? "double" : "float");
    both.weak = (left.weak || left.is_integer()) && (right.weak || right.is_integer());
    return both;
  }
  const unsigned bytes = std::max({left.bytes, right.bytes, 4U});
  const auto decides = [&](const meaning& m) { return m.is_unsigned() && m.bytes == bytes; };
  return any_integer(decides(left) || decides(right), bytes);
}

/// Narrows the bounds of `whole`, if its type holds those given.
bool confine(meaning& whole, std::initializer_list<double> ends) {
  const auto [low, high] = std::minmax(ends);
  if (low < whole.low || high > whole.high) return false;
  whole.low = low;
  whole.high = high;
  return true;
}

bool bound(meaning& made, const meaning& a, const std::string& op, const meaning& b) {
  if (op == "+") return confine(made, {a.low + b.low, a.high + b.high});
  if (op == "-") return confine(made, {a.low - b.high, a.high - b.low});
  if (op == "*")
    return confine(made, {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  if (op == "&") {
    const auto most = [](const meaning& m) { return m.low < 0 ? HUGE_VAL : m.high; };
    return confine(made, {0, std::min(most(a), most(b))});
  }
  if (b.low < 0) return false;
  if (op == "%") return confine(made, {a.low < 0 ? 1 - b.high : 0, b.high - 1});
  if (op == "/" || op == ">>") return confine(made, {std::min(a.low, 0.0), std::max(a.high, 0.0)});
  if (a.low < 0) return false;
  if (op == "<<") return b.high < 64 && confine(made, {0, a.high * std::exp2(b.high)});
  return confine(made, {0, a.high <= 1 && b.high <= 1 ? 1 : a.high + b.high});
}

template <class Number>
std::optional<Number> fold(Number a, const std::string& op, Number b) {
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  if (op == "/" && b != 0) return a / b;
  return {};
}

void pin(meaning& made, wide_number exact) {
  const auto rounded = exact.rounded();
  if (made.is_floating() || confine(made, {rounded})) made.known = exact;
}

}  // namespace

bool meaning::is_vector() const {
  return !is_scalar() && pointers == 0 && facts_named(type_name).components > 1;
}

type_facts facts_named(const std::string& name) {
  if (among(name, {"size_t", "uintptr_t"})) return facts_of(type_of<cl_ulong>());
  if (among(name, {"ptrdiff_t", "intptr_t"})) return facts_of(type_of<cl_long>());
  const std::string component = name.substr(0, name.find_first_of("0123456789"));
  const bool is_built_in = among(component, {"char", "uchar", "short", "ushort", "int", "uint",
                                             "long", "ulong", "float", "double"}) &&
                           among(name.substr(component.size()), {"", "2", "3", "4", "8", "16"});
  return is_built_in ? facts_of(type(name)) : type_facts{};
}

meaning any_of_type(const std::string& name, unsigned pointers) {
  if (name == "bool" && pointers == 0) return any_truth();
  meaning any;
  any.type_name = name;
  any.pointers = pointers;
  const type_facts facts = facts_named(name);
  if (pointers != 0 || !facts.is_scalar()) return any;
  any.kind = facts.component;
  any.bytes = facts.component_bytes;
  any.low = facts.lowest().rounded();
  any.high = facts.highest().rounded();
  return any;
}

meaning any_integer(bool is_unsigned, unsigned bytes) {
  const char* name = bytes == 1 ? "char" : bytes == 2 ? "short" : bytes == 4 ? "int" : "long";
  return any_of_type((is_unsigned ? "u" : "") + std::string(name));
}

meaning any_truth() {
  meaning test = any_integer(false, 4);
  confine(test, {0, 1});
  test.truth = true;
  return test;
}

meaning component_of(const meaning& value) {
  if (!value.is_vector()) return value;
  return any_of_type(value.type_name.substr(0, value.type_name.find_first_of("123468")));
}

meaning of_literal(const std::string& token, number floating) {
  const std::string digits = token.substr(0, token.find_last_not_of("uUlL") + 1);
  const std::string suffix = token.substr(digits.size());
  const auto read = parse_constant(digits);
  meaning literal;
  if (read && read->floating && suffix.empty()) {
    const bool weak = read->suffix == '\0';
    literal = any_of_type(weak && floating == number::float64 ? "double" : "float");
    literal.weak = weak;
    pin(literal, read->number);
  } else if (token[0] == '\'') {
    literal = any_integer(false, 4);
    literal.modular = true;
  } else if (read && !read->floating) {
    const bool says_unsigned = suffix.find_first_of("uU") != std::string::npos;
    const bool says_long = suffix.find_first_of("lL") != std::string::npos;
    const double int_limit = says_unsigned || token[0] == '0' ? 0x1p32 : 0x1p31;
    const bool is_long = says_long || read->number >= int_limit;
    const bool is_unsigned = says_unsigned || read->number >= (is_long ? 0x1p63 : 0x1p31);
    literal = any_integer(is_unsigned, is_long ? 8 : 4);
    pin(literal, read->number);
  }
  literal.change = varies::never;
  return literal;
}

meaning either(const meaning& a, const meaning& b) {
  meaning made = common_type(a, b);
  made.change = std::max(a.change, b.change);
  made.truth = a.truth && b.truth;
  if (made.is_integer())
    made.modular = !confine(made, {a.low, a.high, b.low, b.high}) || a.modular || b.modular;
  return made;
}

meaning combined(const meaning& a, const std::string& op, const meaning& b) {
  if (a.pointers != 0 && b.is_integer() && among(op, {"+", "-"})) return a;
  if (b.pointers != 0 && a.is_integer() && op == "+") return b;
  const bool shifts = among(op, {"<<", ">>"});
  meaning made = shifts && b.is_integer() ? common_type(a, a) : common_type(a, b);
  made.change = std::max(a.change, b.change);
  if (component_of(made).is_floating()) {
    if (!among(op, {"+", "-", "*", "/"})) return {};
    if (!made.weak || !a.known || !b.known) return made;
    if (const auto exact = fold(a.known->rounded(), op, b.known->rounded())) pin(made, *exact);
    return made;
  }
  if (!made.is_integer()) return made;

  const bool fits = bound(made, a, op, b);
  const auto is_off = [&](const meaning& m) {
    return m.modular || (made.is_unsigned() && m.low < 0);
  };
  made.modular = is_off(a) || (!shifts && !among(op, {"/", "%"}) && is_off(b)) ||
                 (!fits && (made.is_unsigned() ? op == "-" : op == "<<"));
  made.truth = a.truth && b.truth && among(op, {"&", "|", "^"});
  if (a.known && b.known && !made.modular) {
    if (const auto exact = fold(*a.known, op, *b.known)) pin(made, *exact);
  }
  return made;
}

meaning converted(const meaning& from, meaning to) {
  to.change = from.change;
  if (!to.is_integer() || to.truth) return to;
  to.modular = !from.is_integer() || !confine(to, {from.low, from.high});
  if (!to.modular) to.known = from.known;
  return to;
}

}  // namespace lanepack::detail
