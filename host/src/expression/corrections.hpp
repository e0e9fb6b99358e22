// Where C's conversions would give a plainly wrong answer, and NumPy's are used instead.
#pragma once

#include "expression/rewriting.hpp"
#include "expression/typing.hpp"

namespace lanepack::detail {

/// If `part` compares a signed with an unsigned integer, or an integer with a float that may not
/// hold it, makes it compare their values.
void correct_comparison(const typed_syntax& tree, const node& part, bool fp64, rewriting& text);

/// Beside float items: if `part` is a whole formula of unsuffixed literals and integers that needs
/// more digits than a float has, makes it a double. The expression is stored as `result`.
void correct_literals(const typed_syntax& tree, const node& part, const type& result, bool fp64,
                      rewriting& text);

/// One literal, with any signs.
inline bool is_plain_constant(const node& part) {
  const node* inner = &part;
  while (inner->is(form::prefix, {"-", "+"})) inner = &inner->left();
  return inner->parts.empty() && inner->value.known;
}

}  // namespace lanepack::detail
