// The precision of unsuffixed literals beside something more precise than float items.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "expression/constant.hpp"
#include "expression/corrections.hpp"

namespace lanepack::detail {
namespace {

bool is_condition(const node& part) {
  return part.parent != nullptr && part.parent->shape == form::conditional && !part.is_branch();
}

/// A weak value, and all that takes its precision from the literals in it.
struct formula {
  explicit formula(const node& whole) {
    bool adds = false;
    bool has_negative = false;
    for (std::vector<const node*> open{&whole}; !open.empty();) {
      const node& part = *open.back();
      const meaning& value = part.value;
      open.pop_back();
      if (!value.weak) {
        has_wide_integer |= value.is_wide() && value.change != varies::never;
        has_negative |= value.low < 0;
        continue;
      }
      if (part.parts.empty()) literals.push_back(&part);
      is_large |= std::abs(value.known.value_or(0).rounded()) > 0x1p24;
      adds |= part.is(form::binary, {"+"});
      has_negative |= part.is(form::prefix, {"-"});
      magnifies_errors |= part.is(form::binary, {"-"}) ||
                          (part.shape == form::call && !among(part.word, {"sqrt", "fabs"}));
      for (const node* inner : part.parts) {
        if (!is_condition(*inner)) open.push_back(inner);
      }
    }
    magnifies_errors |= adds && has_negative;
  }

  std::vector<const node*> literals;
  bool has_wide_integer = false;
  bool is_large = false;
  /// Whether computing in float can be worse than rounding the result to float.
  bool magnifies_errors = false;
};

number component_of(const meaning& value) {
  return value.pointers == 0 ? facts_named(value.type_name).component : number::none;
}

/// What `part` is converted to, or combined with.
meaning destination(const typed_syntax& tree, const node& part, const type& result) {
  if (part.parent == nullptr) return any_of_type(seen_type(result).name());
  const node& above = *part.parent;
  if (above.shape == form::cast) return above.value;
  if (part.is_branch() || (above.shape == form::binary && !among(above.word, {"&&", "||", ","})))
    return part.sibling().value;
  if (above.shape != form::call || tree.users.is_macro(above.word)) return {};
  if (const auto* own = tree.users.function(above.word)) {
    const auto place = std::find(above.parts.begin(), above.parts.end(), &part);
    if (own->size() != above.parts.size() + 1) return {};
    const declared& parameter = (*own)[place - above.parts.begin() + 1];
    return tree.users.any_of(parameter.type_name, parameter.pointers);
  }
  const family kind = tree.family_of(above);
  if (kind == family::conversion) return above.word[0] == 'c' ? above.value : meaning{};
  for (const node* argument : above.parts) {
    if (kind != family::none && argument->value.is_floating() && !argument->value.weak)
      return argument->value;
  }
  return {};
}

/// Exactly `number`, whatever the locale.
std::string hexadecimal(double number) {
  const int last_place = std::ilogb(number) - 52;
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << (number < 0 ? "-0x" : "0x") << std::hex
      << static_cast<std::uint64_t>(std::ldexp(std::abs(number), -last_place)) << 'p' << std::dec
      << last_place;
  return out.str();
}

void make_double(const formula& whole, rewriting& text) {
  for (const node* literal : whole.literals) {
    const double exact = round_to(number::float64, literal->value.known.value_or(0));
    text.replace(*literal, "as_double(" + bits_literal(number::float64, exact) + ")");
  }
}

/// For a formula that meets `met`, which is no double.
bool needs_double(const node& part, const formula& whole, const meaning& met, bool is_compared) {
  if (component_of(met) == number::float32 && !met.weak) {
    return whole.has_wide_integer && part.value.change == varies::by_item &&
           (is_compared || whole.magnifies_errors);
  }
  if (!is_compared) return whole.has_wide_integer || (met.is_integer() && whole.is_large);
  if (met.is_integer() && part.value.known) return false;  // `correct_comparison` needs none.
  return whole.has_wide_integer || (met.is_wide() && met.change != varies::never) ||
         (met.weak && formula(part.sibling()).has_wide_integer);
}

}  // namespace

void correct_literals(const typed_syntax& tree, const node& part, const type& result, bool fp64,
                      rewriting& text) {
  const node* above = part.parent;
  if (tree.literals != number::float32 || !part.value.weak ||
      (above != nullptr && above->value.weak && !is_condition(part)))
    return;
  const meaning met = destination(tree, part, result);
  const bool meets_double = component_of(met) == number::float64;
  const bool is_compared = above != nullptr && above->compares();
  const double known = round_to(number::float64, part.value.known.value_or(0));
  if (!fp64) {
    // `translate` takes the bits of one literal, so a constant formula becomes one.
    if (meets_double && (is_compared || above == nullptr) && !is_plain_constant(part) &&
        std::isnormal(known))
      text.replace(part, hexadecimal(known));
    return;
  }

  const formula whole(part);
  const bool is_argument = above != nullptr && above->shape == form::call;
  if (meets_double) {
    if (is_argument || !is_plain_constant(part) || round_to(number::float32, known) != known)
      make_double(whole, text);
  } else if (needs_double(part, whole, met, is_compared)) {
    make_double(whole, text);
    // Everything around it keeps its type, so that the same overloads are chosen.
    if (!met.is_integer() && !(is_compared && met.is_scalar()))
      text.replace(part, "(float)(lpk_0)", {&part});
  }
}

}  // namespace lanepack::detail
