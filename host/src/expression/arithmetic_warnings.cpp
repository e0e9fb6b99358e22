// Warnings of a sign or a fraction that C's types lose.
#include <algorithm>
#include <cmath>
#include <set>

#include "expression/warnings.hpp"

namespace lanepack::detail {
namespace {

bool is_abs(const typed_syntax& tree, const node& part) {
  return tree.family_of(part) == family::magnitude && part.word == "abs";
}

/// Whether what takes the unsigned `part` shows that it was expected to go below zero. The test of
/// a range, `x - low < size`, wraps on purpose; nobody does that with the result of abs.
bool is_taken_as_signed(const typed_syntax& tree, const node& part, bool from_abs,
                        const std::optional<type>& result) {
  const node* top = &part;
  while (top->parent != nullptr && top->parent->is(form::binary, {"+", "-", "*", "/"}) &&
         top->parent->value.is_unsigned())
    top = top->parent;
  const node* above = top->parent;
  const bool orders = above != nullptr && above->compares() && is_ordering(above->word);
  if (orders) {
    const std::optional<wide_number>& bound = top->sibling().value.known;
    const bool tests_sign = among(above->word, {"<", ">="}) == (&above->left() == top);
    if (bound && (*bound < 0 || (*bound == 0 && tests_sign))) return true;
    return (from_abs || bound == 0.0) && !part.is_guarded();
  }
  if (part.is_guarded()) return false;
  if (above != nullptr) return is_abs(tree, *above) || (from_abs && above->value.is_floating());
  const meaning stored = result ? any_of_type(seen_type(*result).name()) : meaning{};
  return from_abs && (stored.is_floating() || stored.bytes > part.value.bytes);
}

std::string unsigned_difference(const typed_syntax& tree, const node& part,
                                const std::optional<type>& result) {
  if (part.word != "-" || !part.value.is_unsigned() || !part.value.modular ||
      part.value.change == varies::never)
    return {};
  const bool from_abs = std::any_of(part.parts.begin(), part.parts.end(), [&](const node* side) {
    return is_abs(tree, *side) && !side->left().value.is_unsigned();
  });
  if (!is_taken_as_signed(tree, part, from_abs, result)) return {};
  const auto as_signed = [&](const node& side) {
    return side.value.is_unsigned() ? "(long)" + tree.operand(side) : tree.spelling(side);
  };
  const node& culprit = part.left().value.is_unsigned() ? part.left() : part.right();
  return tree.quoted(part) + " wraps around and is never negative, since " + tree.quoted(culprit) +
         " is unsigned; write " +
         (part.shape == form::binary ? as_signed(part.left()) + " - " : "-") +
         as_signed(part.right());
}

std::string whole_quotient(const typed_syntax& tree, const node& part) {
  if (!part.is(form::binary, {"/"}) || !part.value.is_integer() || !part.value.known) return {};
  if (part.left().shape != form::literal && !part.left().is(form::prefix, {"-"})) return {};
  const wide_number quotient = *part.value.known;
  if (quotient * part.right().value.known.value_or(0) == part.left().value.known) return {};
  const node* above = part.parent;
  const bool beside_float =
      above != nullptr && above->shape != form::cast &&
      (above->value.is_floating() || (above->compares() && part.sibling().value.is_floating()));
  if (quotient != 0 && !beside_float) return {};
  return tree.quoted(part) + " divides integers, and gives " +
         std::to_string(static_cast<std::int64_t>(quotient.bits())) + "; write " +
         tree.spelling(part.left()) + ".0 / " + tree.spelling(part.right());
}

/// Whether the expression makes a fraction. One that the items bring is cut by the user's choice.
bool makes_fraction(const typed_syntax& tree) {
  std::set<const node*> fractional;
  const bool whole_items = tree.names.at("x").is_integer();
  for (const node& part : tree.nodes) {
    const family kind = tree.family_of(part);
    if (!part.value.is_floating() || kind == family::rounding) continue;
    bool has = std::any_of(part.parts.begin(), part.parts.end(), [&](const node* operand) {
      return fractional.count(operand) != 0 &&
             (part.shape != form::conditional || operand->is_branch());
    });
    if (part.value.known) {
      const double known = part.value.known->rounded();
      has = std::isfinite(known) && known != std::trunc(known);
    } else if (kind == family::floating) {
      has |= !among(part.word, {"fabs", "fmin", "fmax", "fmod", "fdim", "fma", "mad", "copysign",
                                "pow", "pown", "exp2", "exp10", "ldexp", "remainder"});
      has &= !among(part.word, {"sign", "step", "logb"});
    } else if (part.shape == form::name || part.shape == form::index ||
               part.shape == form::member) {
      has = whole_items;
    } else {
      has |= part.is(form::binary, {"/"});
    }
    if (has) fractional.insert(&part);
  }
  return fractional.count(&tree.root()) != 0;
}

std::string cut_fraction(const typed_syntax& tree, const type& result) {
  const node& whole = tree.root();
  const bool rounds = whole.is(form::binary, {"+"}) && whole.right().value.known == 0.5 &&
                      whole.left().value.is_floating();
  if (!facts_of(result).is_integer() || rounds || !makes_fraction(tree)) return {};
  return tree.quoted(whole) + " loses its fraction, since each value is stored as " +
         result.name() + "; choose a floating dtype or type for the result, or write (" +
         result.name() + ")" + tree.operand(whole) + " to cut it on purpose";
}

}  // namespace

std::string arithmetic_warning(const typed_syntax& tree, const node& part,
                               const std::optional<type>& result) {
  if (part.parent == nullptr && result && part.value.is_floating())
    return cut_fraction(tree, *result);
  return unsigned_difference(tree, part, result) + whole_quotient(tree, part);
}

}  // namespace lanepack::detail
