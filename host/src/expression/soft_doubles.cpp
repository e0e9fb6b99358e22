// Doubles on a device without fp64, each a ulong of its bits; see cl_kernels/numbers/soft_double.h.
#include <algorithm>
#include <cmath>

#include "expression/constant.hpp"
#include "expression/lowering.hpp"

namespace lanepack::detail {
namespace {

/// Exactly the double, where that is plain. `known` has no sign of a zero.
std::optional<double> constant_value(const node& part) {
  if (part.shape == form::name && part.value.change == varies::never) {
    if (const auto named = named_double(part.word)) return named;
  }
  if (!part.value.known) return {};
  const double known = part.value.known->rounded();
  return part.parts.empty() || std::isnormal(known) ? std::optional(known) : std::nullopt;
}

void lower_call(lowering& job, const node& call) {
  const std::string& name = call.word;
  const family kind = job.tree.family_of(call);
  if (kind == family::none) {
    if (job.is_soft(call.value)) job.text.pass_to("lpk_bits", call);
  } else if (kind == family::conversion) {
    if (!job.is_soft(call.value)) return;
    if (!among(name, {"as_double", "convert_double", "convert_double_rte"}))
      refuse_double(job.tree, call);
    job.text.replace_with_call(call, "as_ulong");
  } else if (among(name, {"min", "max"})) {
    job.text.replace_with_call(call, "lpk_soft_f" + name);
  } else if (among(name,
                   {"ceil", "clamp", "copysign", "fabs", "floor", "fmax", "fmin", "fmod",
                    "isfinite", "isinf", "isnan", "rint", "round", "signbit", "sqrt", "trunc"})) {
    job.text.replace_with_call(call, "lpk_soft_" + name);
  } else {
    refuse_double(job.tree, call);
  }
}

void lower_operator(lowering& job, const node& part) {
  const std::string& op = part.word;
  if (part.compares()) {
    job.text.replace_with_call(part, "lpk_compare_ulong");
    job.text.enclose(part, "( ", op + " 0) ");
  } else if (part.is(form::binary, {"+", "-", "*", "/"}) && job.is_soft(part.value)) {
    job.text.replace_with_call(part, op == "+"   ? "lpk_soft_add"
                                     : op == "-" ? "lpk_soft_subtract"
                                     : op == "*" ? "lpk_soft_multiply"
                                                 : "lpk_soft_quotient");
  } else if (part.is(form::prefix, {"-"})) {
    job.text.replace_with_call(part, "lpk_negated");
  }
}

/// A variable, an entry or a member, which may be the struct that stands for the user's `double`.
bool is_stored(const node& part) {
  return part.shape == form::name || part.shape == form::index || part.shape == form::member ||
         part.is(form::prefix, {"*"});
}

}  // namespace

void refuse_double(const typed_syntax& tree, const node& user) {
  throw error("the device has no fp64, which " + tree.quoted(user) +
              " needs; cast its doubles to float, and write a literal as 0.5f");
}

void lower_doubles(lowering& job, const node& part) {
  const meaning& value = part.value;
  const bool is_soft = job.is_soft(value);
  const bool has_doubles = facts_named(value.type_name).component == number::float64;
  const node* above = part.parent;
  if (has_doubles && !is_soft) {
    if (value.type_name != "double") refuse_double(job.tree, part);
    if (above != nullptr && above->shape == form::call) refuse_double(job.tree, *above);
  }
  const auto is_soft_part = [&](const node* operand) { return job.is_soft(operand->value); };
  if (!is_soft && std::none_of(part.parts.begin(), part.parts.end(), is_soft_part)) return;

  if (const auto exact = is_soft ? constant_value(part) : std::nullopt) {
    job.text.replace(part, bits_literal(number::float64, *exact));
  } else if (is_stored(part)) {
    if (above == nullptr || !above->is(form::prefix, {"&"})) job.text.pass_to("lpk_bits", part);
  } else if (part.shape == form::call) {
    lower_call(job, part);
  } else if (part.shape != form::cast) {
    lower_operator(job, part);
  } else if (is_soft) {
    job.text.replace_with_call(part, "");
  }
}

}  // namespace lanepack::detail
