// The conversions that C makes, written or not.
#include "expression/constant.hpp"
#include "expression/lowering.hpp"

namespace lanepack::detail {
namespace {

/// What follows the type in convert_int_sat_rte.
std::string mode_of(const node& call) {
  const size_t end = call.word.find('_', std::string_view("convert_").size());
  return end == std::string::npos ? "" : call.word.substr(end);
}

meaning target_in_call(const typed_syntax& tree, const node& call, const node& argument) {
  const family kind = tree.family_of(call);
  if (kind == family::none) return tree.parameter_for(argument);
  if (kind != family::conversion) {
    meaning all = argument.value;
    for (const node* other : call.parts) all = either(all, other->value);
    return all.is_floating() ? all : meaning{};
  }
  if (call.word[0] == 'a') return argument.value;
  const meaning to = component_of(call.value);
  const std::string mode = mode_of(call);
  const bool is_plain = among(mode, {"", "_rte"}) || (to.is_integer() && mode[1] == 'r');
  return is_plain ? to : meaning{};
}

meaning target_in_cast(const typed_syntax& tree, const node& cast, const node& part) {
  if (cast.word.back() == ']') return any_of_type(cast.value.type_name);
  return tree.users.members(cast.value.type_name) != nullptr ? tree.parameter_for(part)
                                                             : component_of(cast.value);
}

/// The scalar type that `part` becomes in its parent. Unknown if we cannot tell.
meaning target_of(const typed_syntax& tree, const node& part) {
  const node& above = *part.parent;
  if (above.is(form::binary, {"&&", "||"}) || above.is(form::prefix, {"!"}) ||
      (above.shape == form::conditional && !part.is_branch()))
    return part.value.is_scalar() ? any_truth() : meaning{};
  if (above.compares()) {
    const meaning& other = part.sibling().value;
    // A double compares with any scalar, so with whatever a macro gives.
    if (part.value.kind == number::float64 && other.type_name.empty()) return part.value;
    return other.kind == number::float64 ? other : either(part.value, other);
  }
  if (above.shape == form::call) return target_in_call(tree, above, part);
  if (above.shape == form::cast) return target_in_cast(tree, above, part);
  if (above.is(form::prefix, {"sizeof", "&", "*"})) return part.value;
  const bool computes = above.shape == form::prefix || above.shape == form::binary;
  return computes || part.is_branch() ? component_of(above.value) : meaning{};
}

/// The last word of the helper that gives an integer's bits.
std::string helper_type(const meaning& integer) {
  return integer.bytes < 4 ? "int" : any_integer(integer.is_unsigned(), integer.bytes).type_name;
}

/// Has convert_int_rte and its like round first, so that what is left is a plain cast.
void round_first(lowering& job, const node& part) {
  const node* above = part.parent;
  if (above == nullptr || job.tree.family_of(*above) != family::conversion) return;
  const std::string mode = mode_of(*above);
  if (among(mode, {"", "_rtz"})) return;
  const std::string function = mode == "_rte" ? "rint" : mode == "_rtp" ? "ceil" : "floor";
  job.text.pass_to((job.is_soft(part.value) ? "lpk_soft_" : "") + function, part);
}

void widen(lowering& job, const node& part) {
  if (!part.value.is_integer() || !part.value.known) return job.text.pass_to("lpk_widen", part);
  job.text.replace(part, bits_literal(number::float64, part.value.known->rounded()));
}

}  // namespace

void convert(lowering& job, const node& part, const meaning& to) {
  const bool is_soft = job.is_soft(part.value);
  if (job.is_soft(to)) {
    if (!is_soft) widen(job, part);
  } else if (to.is_integer() && !to.truth && component_of(part.value).is_floating()) {
    round_first(job, part);
    job.text.pass_to((is_soft ? "lpk_soft_to_" : "lpk_to_") + helper_type(to), part);
  } else if (is_soft && to.truth) {
    job.text.enclose(part, "(lpk_magnitude_ulong( ", ") != 0) ");
  } else if (is_soft && to.is_floating()) {
    job.text.pass_to("lpk_soft_to_float", part);
  } else if (is_soft) {
    refuse_double(job.tree, part.parent != nullptr ? *part.parent : part);
  }
}

void convert_operands(lowering& job, const node& part) {
  for (const node* operand : part.parts) {
    const meaning to = target_of(job.tree, *operand);
    convert(job, *operand, to);
    if (job.is_soft(to) && job.is_soft(job.tree.parameter_for(*operand)))
      job.text.enclose(*operand, "((lpk_double_without_fp64){ ", "}) ");
  }
}

}  // namespace lanepack::detail
