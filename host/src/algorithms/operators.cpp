#include "algorithms/operators.hpp"

#include "types/type_facts.hpp"

namespace lanepack::detail {
namespace {

bool is_bitwise(built_in kind) {
  return kind == built_in::bit_and || kind == built_in::bit_or || kind == built_in::bit_xor;
}

/// 0, 1 or an infinity as half or bfloat16.
std::uint16_t narrow_bits(number format, double simple) {
  const unsigned one = format == number::half ? 0x3c00 : 0x3f80;
  const unsigned infinity = format == number::half ? 0x7c00 : 0x7f80;
  const unsigned magnitude = simple == 0 ? 0 : simple == 1 ? one : infinity;
  return static_cast<std::uint16_t>(magnitude | (simple < 0 ? 0x8000 : 0));
}

}  // namespace

expression combiner(const operation& op, const type& accumulator) {
  const operation_settings& settings = op.detail_settings();
  if (settings.combine) return *settings.combine;
  const type_facts facts = facts_of(accumulator);
  if (facts.components == 0 || (is_bitwise(settings.kind) && !facts.is_integer())) {
    throw error("that built-in operator does not apply to " + accumulator.name() +
                "; give an expression in a and b");
  }
  switch (settings.kind) {
    case built_in::multiplies:
      return expression::verbatim("a * b");
    case built_in::minimum:
      return expression::verbatim("((b < a) | (b != b)) ? b : a");
    case built_in::maximum:
      return expression::verbatim("((b > a) | (b != b)) ? b : a");
    case built_in::bit_and:
      return "a & b";
    case built_in::bit_or:
      return "a | b";
    case built_in::bit_xor:
      return "a ^ b";
    default:
      return expression::verbatim("a + b");
  }
}

expression lifter(const operation& op, const type& item, const type& accumulator) {
  if (op.detail_settings().transform) return *op.detail_settings().transform;
  const type_facts from = facts_of(item);
  const type_facts to = facts_of(accumulator);
  if (item == accumulator || (from.is_scalar() && to.is_scalar())) return expression::verbatim("x");
  if (from.components == 0 || from.components != to.components) {
    throw error("items of " + item.name() + " do not convert to " + accumulator.name() +
                "; say how with operation::of");
  }
  return expression::verbatim("convert_" + accumulator.name() + "(x)");
}

value identity(const operation& op, const type& accumulator) {
  const built_in kind = op.detail_settings().kind;
  const type_facts facts = facts_of(accumulator);
  if (kind == built_in::none || is_bitwise(kind) || facts.components == 0) {
    return {accumulator,
            std::string(accumulator.size(), kind == built_in::bit_and ? '\xff' : '\0').data()};
  }
  const wide_number neutral = kind == built_in::plus         ? 0
                              : kind == built_in::multiplies ? 1
                              : kind == built_in::minimum    ? facts.highest()
                                                             : facts.lowest();
  if (!facts.is_16_bit_float()) return make_value(accumulator, neutral);
  const std::uint16_t bits = narrow_bits(facts.component, neutral.rounded());
  return {accumulator, &bits};
}

}  // namespace lanepack::detail
