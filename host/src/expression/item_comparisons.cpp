// Comparisons whose sides are each a name, its fabs, or a constant.
#include <algorithm>

#include "expression/corrections.hpp"
#include "expression/integers.hpp"

namespace lanepack::detail {
namespace {

std::optional<operand> read_operand(const typed_syntax& tree, const node& side) {
  if (const auto literal = plain_constant(side)) return operand{{}, false, *literal};
  const bool is_fabs =
      side.word == "fabs" && tree.family_of(side) != family::none && side.parts.size() == 1;
  const node& named = is_fabs ? side.left() : side;
  if (named.shape != form::name || !named.value.is_scalar()) return {};
  return operand{named.word, is_fabs, {}};
}

/// With any constant on the right.
std::optional<simple_comparison> read_comparison(const typed_syntax& tree, const node& part) {
  const auto left = read_operand(tree, part.left());
  const auto right = read_operand(tree, part.right());
  if (!left || !right) return {};
  if (left->name.empty()) return simple_comparison{*right, mirrored(part.word), *left};
  return simple_comparison{*left, part.word, *right};
}

bool has_float_subnormals(const type& item) {
  const type_facts facts = facts_of(item);
  return facts.is_scalar() &&
         (facts.component == number::float32 || facts.component == number::bfloat16);
}

/// Whether it is an item that a device may flush, or a float value beside such items.
bool may_be_flushed(const typed_syntax& tree, const std::string& name) {
  if (const auto item = tree.items.find(name); item != tree.items.end())
    return has_float_subnormals(item->second);
  const auto value = tree.names.find(name);
  return value != tree.names.end() && value->second.kind == number::float32 &&
         std::any_of(tree.items.begin(), tree.items.end(),
                     [](const auto& item) { return has_float_subnormals(item.second); });
}

/// As a number in `format`. A suffixed literal keeps its own precision.
std::string bits_of(const constant& literal, number format) {
  return bits_literal(format,
                      round_to(literal.suffix == 'f' ? number::float32 : format, literal.number));
}

/// See cl_kernels/core/float_bits.h.
std::string compare_bits(const simple_comparison& c, number format) {
  const std::string bits = format == number::float64 ? "ulong" : "uint";
  const auto side = [&](const operand& o) {
    if (o.name.empty()) return bits_of(o.literal, format);
    const std::string whole = "as_" + bits + "(" + o.name + ")";
    return o.magnitude ? "lpk_magnitude_" + bits + "(" + whole + ")" : whole;
  };
  return "lpk_compare_" + bits + "(" + side(c.left) + ", " + side(c.right) + ") " + c.op + " 0";
}

/// Empty where OpenCL C's own meaning stands.
std::string exact_test(const typed_syntax& tree, const simple_comparison& c,
                       const description& device) {
  const auto item = tree.items.find(c.left.name);
  const bool is_item = item != tree.items.end();
  const type_facts facts = facts_of(is_item ? item->second : type_of<float>());
  const bool with_constant = c.right.name.empty();
  if (!device.float_subnormals && may_be_flushed(tree, c.left.name) &&
      (with_constant || may_be_flushed(tree, c.right.name)))
    return compare_bits(c, facts.component);
  if (!is_item || !facts.is_scalar() || !with_constant || c.right.literal.suffix != '\0') return {};
  if (facts.is_integer()) return compare_integer(c, item->second);
  const bool is_double = facts.component == number::float64;
  if (is_double && !device.fp64) return compare_bits(c, facts.component);
  return (c.left.magnitude ? "fabs(" + c.left.name + ")" : c.left.name) + c.op +
         (is_double ? "as_double(" : "as_float(") + bits_of(c.right.literal, facts.component) + ")";
}

}  // namespace

std::optional<constant> plain_constant(const node& part) {
  const node* inner = &part;
  bool is_negated = false;
  for (; inner->is(form::prefix, {"-", "+"}); inner = &inner->left())
    is_negated ^= inner->word == "-";
  const bool is_word = inner->shape == form::literal || inner->shape == form::name;
  auto read = is_word ? parse_constant(inner->word) : std::nullopt;
  if (read && is_negated) read->number = -read->number;
  return read;
}

bool correct_item_comparison(const typed_syntax& tree, const node& part, const description& device,
                             rewriting& text) {
  const auto simple = read_comparison(tree, part);
  const std::string test = simple ? exact_test(tree, *simple, device) : "";
  if (!test.empty()) text.replace(part, test);
  return !test.empty();
}

}  // namespace lanepack::detail
