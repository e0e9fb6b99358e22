// The arithmetic that C leaves undefined, or to the device.
#include <algorithm>
#include <cmath>

#include "device/quirks.hpp"
#include "expression/lowering.hpp"

namespace lanepack::detail {
namespace {

/// Whether it is signed arithmetic whose bounds reach an end of its type.
bool may_overflow(const node& part) {
  const meaning any = component_of(any_of_type(part.value.type_name, part.value.pointers));
  if (any.kind != number::signed_integer || part.value.known ||
      !(part.is(form::binary, {"+", "-", "*"}) || part.is(form::prefix, {"-"})))
    return false;
  return !part.value.is_scalar() || part.value.low <= any.low || part.value.high >= any.high;
}

/// Whether it stays unsigned for its parent, so that a long sum is cast only once.
bool is_inner_step(const node& part) {
  return part.parent != nullptr && may_overflow(part) && may_overflow(*part.parent) &&
         part.value.type_name == part.parent->value.type_name;
}

void wrap_scalar(lowering& job, const node& part) {
  const std::string& name = part.value.type_name;
  if (!is_inner_step(part.left())) job.text.cast(part.left(), "u" + name);
  if (is_inner_step(part)) return;
  job.text.cast(part, name);
  if (part.parent != nullptr && part.parent->word == "sizeof") job.text.enclose(part, "( ", ") ");
}

void wrap_vector(lowering& job, const node& part) {
  const std::string& name = part.value.type_name;
  for (const node* operand : part.parts) {
    if (is_inner_step(*operand)) continue;
    job.text.cast(*operand, name);
    job.text.pass_to("convert_u" + name, *operand);
  }
  if (!is_inner_step(part)) job.text.pass_to("as_" + name, part);
}

bool may_trap(const node& division) {
  const meaning& a = division.left().value;
  const meaning& b = division.right().value;
  const auto may_be = [&](double number) { return b.low <= number && number <= b.high; };
  const bool may_be_least = !a.is_scalar() || a.low <= any_of_type(division.value.type_name).low;
  return !b.is_scalar() || may_be(0) || (may_be(-1) && may_be_least);
}

bool is_abs_of_least(const typed_syntax& tree, const node& part) {
  if (part.word != "abs" || tree.family_of(part) == family::none || part.parts.size() != 1)
    return false;
  const meaning operand = component_of(part.left().value);
  return operand.kind == number::signed_integer &&
         operand.low <= any_integer(false, operand.bytes).low;
}

/// OpenCL C leaves these undefined for NaN. One of unlike types is left for the compiler to refuse.
bool is_min_or_max_of_floats(const lowering& job, const node& part) {
  const auto is_alike = [&](const node* operand) {
    return part.value.is_vector() || operand->value.type_name == part.value.type_name;
  };
  return among(part.word, {"min", "max"}) && job.tree.family_of(part) != family::none &&
         component_of(part.value).is_floating() && !job.is_soft(part.value) &&
         std::all_of(part.parts.begin(), part.parts.end(), is_alike);
}

/// Multiplying by the reciprocal, as a device may, is exact too.
bool divides_by_power_of_two(const node& division) {
  int exponent = 0;
  const double divisor = division.right().value.known.value_or(0).rounded();
  return std::abs(std::frexp(divisor, &exponent)) == 0.5 && std::abs(exponent) < 100;
}

/// Its overloads take operands of one type.
void call_helper(lowering& job, const node& part, const char* helper) {
  for (const node* operand : part.parts) {
    if (!part.value.is_scalar() || operand->value.type_name != part.value.type_name)
      job.text.cast(*operand, part.value.type_name);
  }
  job.text.replace_with_call(part, helper);
}

}  // namespace

void lower_arithmetic(lowering& job, const node& part) {
  if (is_intels_gpu_driver(job.device) && part.is(form::prefix, {"-"}) && part.value.is_integer() &&
      part.value.change != varies::never) {
    // In this form it gets a guard.
    job.text.replace_token(part.begin + part.parentheses, "( 0 -");
    job.text.enclose(part, "", ") ");
  }
  if (may_overflow(part)) return (part.value.is_scalar() ? wrap_scalar : wrap_vector)(job, part);
  if (is_abs_of_least(job.tree, part)) return job.text.replace_with_call(part, "lpk_abs");
  if (is_min_or_max_of_floats(job, part)) return job.text.replace_with_call(part, "f" + part.word);
  const meaning component = component_of(part.value);
  if (component.is_integer() && part.is(form::binary, {"/", "%"}) && may_trap(part))
    return call_helper(job, part, part.word == "/" ? "lpk_quotient" : "lpk_remainder");

  if (component.kind != number::float32 || job.device.exact_float_division) return;
  // The compiler divides constants itself.
  if (part.is(form::binary, {"/"}) && !part.value.known && !divides_by_power_of_two(part))
    call_helper(job, part, "lpk_divide");
  if (part.word == "sqrt" && job.tree.family_of(part) != family::none)
    call_helper(job, part, "lpk_sqrt");
}

}  // namespace lanepack::detail
