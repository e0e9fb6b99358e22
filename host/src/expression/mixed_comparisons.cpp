// Comparisons of two kinds of number; see cl_kernels/core/mixed_comparisons.h.
#include <cmath>

#include "expression/corrections.hpp"
#include "expression/integers.hpp"

namespace lanepack::detail {
namespace {

// An equality repeats its operand, which nested ones would do without end.
constexpr size_t longest_repeated = 32768;

bool is_constant(const meaning& value) { return value.change == varies::never; }

/// Whether comparing both as floats may misjudge.
bool is_misjudged(const meaning& integer, wide_number bound) {
  const double exact = round_to(number::float64, bound);
  const double single = round_to(number::float32, bound);
  return std::isfinite(exact) &&
         ((integer.is_wide() && std::abs(exact) >= 0x1p24) ||
          std::floor(single) != std::floor(exact) || std::ceil(single) != std::ceil(exact));
}

/// OpenCL C for `integer op other`, or empty where C's own meaning stands.
std::string exact_test(const typed_syntax& tree, const node& integer, const std::string& op,
                       const node& other, bool fp64) {
  const meaning& left = integer.value;
  const meaning& right = other.value;
  if (!left.is_integer() || is_constant(left)) return {};
  const std::string name = any_integer(left.is_unsigned(), left.bytes).type_name;
  if (right.weak && right.known) {
    if (tree.literals == number::float64 ? fp64 : !is_misjudged(left, *right.known)) return {};
    const operand item{"(lpk_0)", false, {}};
    const operand literal{{}, false, {*right.known, true}};
    return compare_integer({item, op, literal}, type(name));
  }
  if (left.modular || left.bytes < 4) return {};
  if (right.kind == number::float32 && !right.weak && !is_constant(right) && left.is_wide())
    return "lpk_compare_" + name + "_float(lpk_0, lpk_1) " + op + " 0";
  // `id == -1` is how C asks whether every bit is set.
  const bool is_sentinel = is_constant(right) && (!right.known || is_equality(op));
  if (left.is_unsigned() && right.is_integer() && right.low < 0 && right.bytes <= left.bytes &&
      !right.modular && !is_sentinel)
    return "lpk_compare_" + name + "_signed(lpk_0, lpk_1) " + op + " 0";
  return {};
}

}  // namespace

bool correct_mixed_comparison(const typed_syntax& tree, const node& part, bool fp64,
                              rewriting& text) {
  for (const node* side : part.parts) {
    const std::string op = side == &part.left() ? part.word : mirrored(part.word);
    const std::string test = exact_test(tree, *side, op, side->sibling(), fp64);
    if (test.empty() || text.of(*side).size() > longest_repeated) continue;
    text.replace(part, test, {side, &side->sibling()});
    return true;
  }
  return false;
}

}  // namespace lanepack::detail
