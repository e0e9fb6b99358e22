#include "expression/type_errors.hpp"

#include <algorithm>

namespace lanepack::detail {
namespace {

/// "'x' is an int".
std::string described(const typed_syntax& tree, const node& part) {
  const std::string& name = part.value.type_name;
  return tree.quoted(part) + (name == "int" ? " is an " : " is a ") + name;
}

/// The call, with each argument cast to `name` unless it has that type.
std::string with_casts(const typed_syntax& tree, const node& call, const std::string& function,
                       const std::string& name) {
  std::string text;
  for (const node* argument : call.parts) {
    text += text.empty() ? function + "(" : ", ";
    text += argument->value.type_name == name ? tree.bare(*argument)
                                              : "(" + name + ")" + tree.operand(*argument);
  }
  return text + ")";
}

std::string bad_call(const typed_syntax& tree, const node& call) {
  const family kind = tree.family_of(call);
  const auto is_scalar = [](const node* argument) { return argument->value.is_scalar(); };
  if (call.parts.empty() || !std::all_of(call.parts.begin(), call.parts.end(), is_scalar))
    return {};
  const std::string& function = call.word;
  const node& first = call.left();
  const node* unlike = nullptr;
  meaning common = first.value;
  for (const node* argument : call.parts) {
    if (argument->value.type_name == first.value.type_name) continue;
    unlike = argument;
    common = either(common, argument->value);
  }
  const bool takes_floats =
      kind == family::floating || kind == family::rounding || kind == family::test;
  if (takes_floats && common.is_integer()) {
    const std::string cause = function + " is for floats, and " + described(tree, first);
    if (among(function, {"isnan", "isinf", "isfinite"}))
      return cause + ", which is never NaN or infinite; leave the test out";
    if (kind == family::rounding) return cause + ", which is whole already";
    const bool has_twin = among(function, {"fabs", "fmin", "fmax"});
    return cause + "; write " +
           (has_twin ? with_casts(tree, call, function.substr(1), common.type_name)
                     : with_casts(tree, call, function, "float") + ", or cast to double");
  }
  if ((kind == family::integer || kind == family::magnitude) && first.value.is_floating()) {
    return function + " is for integers, and " + described(tree, first) +
           (function == "abs" ? "; write fabs(" + tree.bare(first) + ")" : "");
  }
  if (unlike == nullptr || kind == family::none || kind == family::other) return {};
  return function + " needs arguments of one type, but " + described(tree, first) + " and " +
         described(tree, *unlike) + "; write " + with_casts(tree, call, function, common.type_name);
}

std::string member_list(const std::vector<declared>& members) {
  std::string names;
  for (const declared& each : members) {
    if (!each.name.empty() && each.name.rfind("lp_", 0) != 0)
      names += (names.empty() ? "" : ", ") + each.name;
  }
  return names;
}

const std::vector<declared>* members_of(const typed_syntax& tree, const node& part) {
  const auto* members =
      part.value.pointers == 0 ? tree.users.members(part.value.type_name) : nullptr;
  return members != nullptr && !member_list(*members).empty() ? members : nullptr;
}

std::string bad_member(const typed_syntax& tree, const node& part, const std::string& complaint) {
  const node& whole = part.left();
  if (whole.value.is_scalar())
    return described(tree, whole) + ", a plain number with no member '" + part.word + "'";
  const auto* members = members_of(tree, whole);
  if (members == nullptr ||
      complaint.find("no member named '" + part.word + "'") == std::string::npos)
    return {};
  return tree.quoted(whole) + " has no member '" + part.word + "'; it has " + member_list(*members);
}

std::string bad_index(const typed_syntax& tree, const node& part) {
  const node& base = part.left();
  const node& place = part.right();
  if (base.value.is_scalar() && place.value.is_scalar())
    return described(tree, base) + ", not a table, so it takes no index";
  if (!place.value.is_floating()) return {};
  return "an index is an integer, and " + described(tree, place) + "; write " +
         tree.spelling(base) + "[(long)" + tree.operand(place) + "]";
}

std::string bad_operands(const typed_syntax& tree, const node& part) {
  if (!part.is(form::binary, {"%", "&", "|", "^", "<<", ">>"}) && !part.is(form::prefix, {"~"}))
    return {};
  const node& culprit = part.left().value.is_floating() ? part.left() : part.right();
  if (!culprit.value.is_floating()) return {};
  const std::string cause = part.word + " is for integers, and " + described(tree, culprit);
  const std::string both = "(" + tree.bare(part.left()) + ", " + tree.bare(part.right()) + ")";
  if (part.word == "%") return cause + "; write fmod" + both;
  if (part.word == "^") return cause + "; for a power, write pow" + both;
  return cause + (among(part.word, {"<<", ">>"})
                      ? "; cast it to an integer"
                      : "; write &&, || and ! for logic, or cast it to an integer");
}

std::string record_as_number(const typed_syntax& tree, const node& part) {
  const auto* members = members_of(tree, part);
  const node* above = part.parent;
  if (members == nullptr || above == nullptr) return {};
  const bool needs_number = (above->shape == form::binary && above->word != ",") ||
                            above->is(form::prefix, {"-", "+", "!", "~"}) ||
                            (above->shape == form::index && &above->left() == &part) ||
                            tree.family_of(*above) != family::none;
  if (!needs_number) return {};
  return tree.quoted(part) + " is a struct, not a number; write " + tree.spelling(part) +
         ".NAME with one of its members: " + member_list(*members);
}

std::string error_at(const typed_syntax& tree, const node& part, const std::string& complaint) {
  if (part.shape == form::member) return bad_member(tree, part, complaint);
  if (part.shape == form::index) return bad_index(tree, part);
  if (part.shape != form::call) return bad_operands(tree, part);
  const bool is_blamed = complaint.find("'" + part.word + "'") != std::string::npos;
  return is_blamed ? bad_call(tree, part) : "";
}

}  // namespace

std::string type_error(const typed_syntax& tree, const std::string& complaint) {
  for (const node& part : tree.nodes) {
    std::string found = error_at(tree, part, complaint);
    if (found.empty()) found = record_as_number(tree, part);
    if (!found.empty() && !tree.is_in_macro(part)) return found;
  }
  return {};
}

}  // namespace lanepack::detail
