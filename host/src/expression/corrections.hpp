// Where C's conversions would give a plainly wrong answer, and NumPy's are used instead.
#pragma once

#include <set>

#include "device/description.hpp"
#include "expression/constant.hpp"
#include "expression/rewriting.hpp"
#include "expression/typing.hpp"

namespace lanepack::detail {

/// If `part` compares an item with a constant, gives it NumPy's answer. If it compares floats that
/// the device could take for 0, makes it compare their bits. Returns whether it has done either.
bool correct_item_comparison(const typed_syntax& tree, const node& part, const description& device,
                             rewriting& text);

/// If `part` compares a signed with an unsigned integer, or an integer with a float that may not
/// hold it, makes it compare their values, and returns true.
bool correct_mixed_comparison(const typed_syntax& tree, const node& part, bool fp64,
                              rewriting& text);

/// Beside float items: makes a double of each whole formula of unsuffixed literals and integers
/// that needs more digits than a float has. Returns those that then become a float again. The
/// expression is stored as `result`.
std::set<const node*> widen_literals(typed_syntax& tree, const meaning& result);

/// The value of one literal, INFINITY or NAN, with any signs.
std::optional<constant> plain_constant(const node& part);

}  // namespace lanepack::detail
