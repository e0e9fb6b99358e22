#include "expression/typing.hpp"

#include <algorithm>
#include <set>

namespace lanepack::detail {

const type& type_of_binding(const expression::binding& b) {
  return std::visit([](const auto& bound) -> const type& { return bound.item_type(); }, b.bound);
}

namespace {

std::string users_code(const expression& source, const type& item,
                       const std::vector<variable>& variables) {
  std::set<std::string> parts(source.sources().begin(), source.sources().end());
  for (const variable& each : variables) parts.insert(each.item.value_or(item).definition());
  for (const auto& bound : source.bindings()) parts.insert(type_of_binding(bound).definition());
  std::string code;
  for (const std::string& part : parts) code.append(part).append("\n");
  return code;
}

class typer {
 public:
  explicit typer(const typed_syntax& tree) : tree_(tree), has_vectors_(tree.users.has_vectors()) {
    for (const auto& named : tree.names)
      has_vectors_ |= facts_named(named.second.type_name).components > 1;
    for (const std::string& word : tree.words) {
      has_vectors_ |= facts_named(word).components > 1 || word.rfind("vload", 0) == 0 ||
                      facts_named(target_of(word)).components > 1;
    }
  }

  meaning of(const node& part) const {
    switch (part.shape) {
      case form::name:
        return of_name(part.word);
      case form::literal:
        return of_literal(part.word, tree_.literals);
      case form::prefix:
        return of_prefix(part);
      case form::binary:
        if (part.word == ",") return {};
        if (part.compares() || among(part.word, {"&&", "||"})) return of_test(part);
        return combined(part.left().value, part.word, part.right().value);
      case form::conditional:
        return changing_with(part, either(part.parts[1]->value, part.right().value));
      case form::cast:
        return of_cast(part);
      case form::call:
        return of_call(part);
      case form::index:
        return entry_of(part.left().value);
      default:
        return of_member(part.left().value, part.word);
    }
  }

 private:
  /// "int" for convert_int_sat.
  static std::string target_of(const std::string& function) {
    if (family_of(function) != family::conversion) return {};
    const size_t begin = function.find('_') + 1;
    return function.substr(begin, function.find('_', begin) - begin);
  }

  static meaning changing_with(const node& whole, meaning made) {
    made.change = varies::never;
    for (const node* part : whole.parts) made.change = std::max(made.change, part->value.change);
    return made;
  }

  static meaning entry_of(const meaning& pointer) {
    return pointer.pointers == 0 ? meaning{} : any_of_type(pointer.type_name, pointer.pointers - 1);
  }

  meaning of_name(const std::string& name) const {
    if (tree_.users.is_macro(name)) return {};
    if (const auto found = tree_.names.find(name); found != tree_.names.end()) return found->second;
    if (among(name, {"INFINITY", "NAN"})) return of_literal(name, tree_.literals);
    meaning fixed;
    if (among(name, {"true", "false"})) {
      fixed = any_truth();
    } else if (among(name, {"M_PI", "M_E", "M_SQRT2", "M_LN2", "DBL_MAX", "DBL_EPSILON"})) {
      fixed = any_of_type("double");
    } else if (among(name, {"M_PI_F", "M_E_F", "M_SQRT2_F", "M_LN2_F", "FLT_MAX", "FLT_EPSILON"})) {
      fixed = any_of_type("float");
    }
    if (fixed.is_scalar()) fixed.change = varies::never;
    return fixed;
  }

  /// A test of vectors gives -1 or 0 in each component.
  meaning of_test(const node& part) const {
    const auto is_scalar = [](const node* operand) { return operand->value.is_scalar(); };
    if (has_vectors_ && !std::all_of(part.parts.begin(), part.parts.end(), is_scalar)) return {};
    return changing_with(part, any_truth());
  }

  meaning of_prefix(const node& part) const {
    if (part.word == "sizeof") return {};
    const meaning& operand = part.left().value;
    if (part.word == "!") return of_test(part);
    if (part.word == "*") return entry_of(operand);
    if (part.word == "&") return any_of_type(operand.type_name, operand.pointers + 1);
    if (part.word != "~") return combined(of_literal("0", tree_.literals), part.word, operand);
    if (!operand.is_integer()) return {};
    meaning flipped = any_of_type(either(operand, operand).type_name);
    flipped.modular = true;
    return changing_with(part, flipped);
  }

  meaning of_cast(const node& part) const {
    const std::string& words = part.word;
    const size_t stars = std::count(words.begin(), words.end(), '*');
    std::string name = words.substr(0, words.find(" *"));
    if (stars != 0) name.erase(0, name.rfind(' ') + 1);
    if (words.find("signed") != std::string::npos) name.clear();
    const meaning to = tree_.users.any_of(name, static_cast<unsigned>(stars));
    return part.parts.size() == 1 ? converted(part.left().value, to) : to;
  }

  meaning of_member(const meaning& whole, const std::string& name) const {
    if (whole.pointers != 0) return {};
    meaning found;
    if (const auto* members = tree_.users.members(whole.type_name)) {
      const auto is_named = [&](const declared& each) { return each.name == name; };
      const auto member = std::find_if(members->begin(), members->end(), is_named);
      if (member != members->end() && std::count_if(member, members->end(), is_named) == 1)
        found = tree_.users.any_of(member->type_name, member->pointers);
    } else if (facts_named(whole.type_name).components > 1 &&
               name.size() == (name[0] == 's' || name[0] == 'S' ? 2U : 1U)) {
      found = any_of_type(whole.type_name.substr(0, whole.type_name.find_first_of("123468")));
    }
    found.change = whole.change;
    return found;
  }

  meaning of_call(const node& part) const {
    const family kind = tree_.family_of(part);
    if (kind == family::none || part.parts.empty()) {
      const auto* own = tree_.users.function(part.word);
      if (own == nullptr || own->empty() || tree_.users.is_macro(part.word)) return {};
      return tree_.users.any_of(own->front().type_name, own->front().pointers);
    }
    if (kind == family::test) return of_test(part);
    const meaning& first = part.left().value;
    if (kind == family::conversion) {
      const meaning to = any_of_type(target_of(part.word));
      return changing_with(part, converted(part.word[0] == 'a' ? meaning{} : first, to));
    }
    meaning all = either(first, first);
    bool alike = true;
    for (const node* argument : part.parts) {
      all = either(all, argument->value);
      alike &= argument->value.type_name == first.type_name;
    }
    if (all.is_floating()) {
      const bool keeps_type = kind == family::floating || kind == family::rounding;
      return keeps_type || kind == family::choice ? all : meaning{};
    }
    if (!all.is_integer() || !alike) return {};
    if (kind == family::choice) return converted(all, any_of_type(first.type_name));
    if (kind != family::integer && kind != family::magnitude) return {};
    const bool is_unsigned = first.is_unsigned() || kind == family::magnitude;
    meaning made = changing_with(part, any_integer(is_unsigned, first.bytes));
    made.modular = kind == family::integer;
    return made;
  }

  const typed_syntax& tree_;
  bool has_vectors_;
};

}  // namespace

family typed_syntax::family_of(const node& part) const {
  const bool is_ours = part.shape == form::call && !users.is_macro(part.word) &&
                       users.function(part.word) == nullptr;
  return is_ours ? detail::family_of(part.word) : family::none;
}

bool typed_syntax::is_in_macro(const node& part) const {
  for (const node* above = part.parent; above != nullptr; above = above->parent) {
    if (above->shape != form::call || family_of(*above) != family::none) continue;
    if (users.is_macro(above->word) || users.includes_files()) return true;
  }
  return false;
}

std::optional<typed_syntax> analyse(const expression& source, const type& item,
                                    const std::vector<variable>& variables) {
  auto parsed = syntax::parse(source.text());
  if (!parsed) return {};
  const bool is_single =
      !source.is_verbatim() && facts_of(seen_type(item)).component == number::float32;
  typed_syntax tree{std::move(*parsed),
                    declarations(users_code(source, item, variables)),
                    {},
                    is_single ? number::float32 : number::float64};
  tree.names["i"] = any_of_type("ulong");
  for (const variable& each : variables)
    tree.names[each.name] = tree.users.any_of(seen_type(each.item.value_or(item)).name());
  for (const auto& bound : source.bindings()) {
    const unsigned pointers = std::holds_alternative<span>(bound.bound) ? 1 : 0;
    meaning& named = tree.names[bound.name];
    named = tree.users.any_of(type_of_binding(bound).name(), pointers);
    named.change = varies::by_call;
  }
  const typer types(tree);
  for (node& part : tree.nodes) part.value = types.of(part);
  return tree;
}

}  // namespace lanepack::detail
