// The precision of unsuffixed literals beside something more precise than float items.
#include <algorithm>
#include <cmath>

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
      steps.push_back(&part);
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

  std::vector<const node*> steps;
  bool has_wide_integer = false;
  bool is_large = false;
  /// Whether computing in float can be worse than rounding the result to float.
  bool magnifies_errors = false;
};

/// What `part` is converted to, or combined with.
meaning destination(const typed_syntax& tree, const node& part, const meaning& result) {
  if (part.parent == nullptr) return result;
  const node& above = *part.parent;
  if (meaning declared = tree.parameter_for(part); !declared.type_name.empty()) return declared;
  if (above.shape == form::cast) return any_of_type(above.value.type_name);
  if (part.is_branch() || (above.shape == form::binary && !among(above.word, {"&&", "||", ","})))
    return part.sibling().value;
  const family kind = tree.family_of(above);
  if (kind == family::conversion) return above.word[0] == 'c' ? above.value : meaning{};
  for (const node* argument : above.parts) {
    if (kind != family::none && argument->value.is_floating() && !argument->value.weak)
      return argument->value;
  }
  return {};
}

/// For a formula that meets `met`, which is no double.
bool needs_double(const node& part, const formula& whole, const meaning& met, bool is_compared) {
  if (component_of(met).kind == number::float32 && !met.weak) {
    return whole.has_wide_integer && part.value.change == varies::by_item &&
           (is_compared || whole.magnifies_errors);
  }
  if (!is_compared) return whole.has_wide_integer || (met.is_integer() && whole.is_large);
  if (met.is_integer() && part.value.known) return false;  // The comparison needs none.
  return whole.has_wide_integer || (met.is_wide() && met.change != varies::never) ||
         (met.weak && formula(part.sibling()).has_wide_integer);
}

}  // namespace

std::set<const node*> widen_literals(typed_syntax& tree, const meaning& result) {
  if (tree.literals != number::float32) return {};
  std::set<const node*> widened;
  std::set<const node*> narrowed;
  for (const node& part : tree.nodes) {
    const node* above = part.parent;
    if (!part.value.weak || (above != nullptr && above->value.weak && !is_condition(part)))
      continue;
    const meaning met = destination(tree, part, result);
    const bool is_compared = above != nullptr && above->compares();
    const formula whole(part);
    if (component_of(met).kind == number::float64) {
      const double known = round_to(number::float64, part.value.known.value_or(0));
      const bool is_argument = above != nullptr && above->shape == form::call;
      if (!is_argument && plain_constant(part) && round_to(number::float32, known) == known)
        continue;
    } else if (!needs_double(part, whole, met, is_compared)) {
      continue;
    } else if (!met.is_integer() && !(is_compared && met.is_scalar())) {
      // Everything around it keeps its type, so that the same overloads are chosen.
      narrowed.insert(&part);
    }
    widened.insert(whole.steps.begin(), whole.steps.end());
  }
  for (node& part : tree.nodes) {
    if (widened.count(&part) == 0) continue;
    part.value.type_name = "double";
    part.value.kind = number::float64;
    part.value.bytes = sizeof(double);
  }
  return narrowed;
}

}  // namespace lanepack::detail
