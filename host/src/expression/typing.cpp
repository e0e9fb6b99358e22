#include "expression/typing.hpp"

#include <algorithm>
#include <set>

#include "expression/constant.hpp"

namespace lanepack::detail {

const type& type_of_binding(const expression::binding& b) {
  return std::visit([](const auto& bound) -> const type& { return bound.item_type(); }, b.bound);
}

number literals_beside(const expression& source, const type& item) {
  const bool is_single = facts_of(seen_type(item)).component == number::float32;
  return is_single && !source.is_verbatim() ? number::float32 : number::float64;
}

declarations declarations_of(const expression& source, const type& item,
                             const std::vector<variable>& variables) {
  std::set<std::string> parts(source.sources().begin(), source.sources().end());
  for (const variable& each : variables) parts.insert(each.item.value_or(item).definition());
  for (const auto& bound : source.bindings()) parts.insert(type_of_binding(bound).definition());
  std::string code;
  for (const std::string& part : parts) code.append(part).append("\n");
  return declarations(code);
}

namespace {

/// INT_MAX and its like. C's reading of them stands.
meaning of_limit(const std::string& name) {
  const size_t mark = name.find('_');
  if (mark == std::string::npos || !among(name.substr(mark), {"_MIN", "_MAX"})) return {};
  const std::string of = name.substr(0, mark);
  if (!among(of, {"CHAR", "SCHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"}))
    return {};
  meaning limit = any_integer(among(of, {"UINT", "ULONG"}), among(of, {"LONG", "ULONG"}) ? 8 : 4);
  limit.modular = true;
  return limit;
}

/// "uint" for `const unsigned int`, and "float" for `global float *`.
std::string name_in_cast(const std::string& words) {
  std::string sign;
  std::string name;
  for (const source_token& token : scan_source(words)) {
    const std::string word(token.text);
    if (among(word, {"*", "["})) break;
    if (among(word, {"signed", "unsigned"})) {
      sign = word == "signed" ? "" : "u";
      if (name.empty()) name = "int";
    } else if (name == "struct") {
      name += " " + word;
    } else if (!is_qualifier(word) && (word != "int" || name.empty())) {
      name = word;
    }
  }
  return sign + name;
}

/// How many components `.name` takes of a vector of `all`.
size_t swizzled(const std::string& name, size_t all) {
  if (among(name, {"lo", "hi", "even", "odd"})) return (all + 1) / 2;
  return name.size() - (name[0] == 's' || name[0] == 'S' ? 1 : 0);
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
        if (part.word == ",") return of_comma(part);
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

  /// Unknown where it has no brackets of its own, so that nothing takes it for two arguments.
  static meaning of_comma(const node& part) {
    if (part.parentheses == 0 && part.parent != nullptr) return {};
    const meaning& last = part.right().value;
    return any_of_type(last.type_name, last.pointers);
  }

  static meaning entry_of(const meaning& pointer) {
    return pointer.pointers == 0 ? meaning{} : any_of_type(pointer.type_name, pointer.pointers - 1);
  }

  meaning of_name(const std::string& name) const {
    if (tree_.users.is_macro(name)) return {};
    if (const auto found = tree_.names.find(name); found != tree_.names.end()) return found->second;
    if (among(name, {"INFINITY", "NAN"})) return of_literal(name, number::float32);
    meaning fixed = of_limit(name);
    if (among(name, {"true", "false"})) {
      fixed = any_truth();
    } else if (named_double(name)) {
      fixed = any_of_type("double");
    } else if (among(name, {"FLT_MAX", "FLT_MIN", "FLT_EPSILON", "MAXFLOAT", "HUGE_VALF"}) ||
               (name.back() == 'F' && named_double(name.substr(0, name.rfind("_F"))))) {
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
    if (part.word == "sizeof") {
      meaning size = any_of_type("ulong");
      size.low = 1;
      size.modular = true;
      size.change = varies::never;
      return size;
    }
    const meaning& operand = part.left().value;
    if (part.word == "!") return of_test(part);
    if (part.word == "*") return entry_of(operand);
    if (part.word == "&") return any_of_type(operand.type_name, operand.pointers + 1);
    if (part.word != "~") return combined(of_literal("0", tree_.literals), part.word, operand);
    if (!operand.is_integer()) return operand.is_vector() ? operand : meaning{};
    meaning flipped = any_of_type(either(operand, operand).type_name);
    flipped.modular = true;
    return changing_with(part, flipped);
  }

  meaning of_cast(const node& part) const {
    const std::string& words = part.word;
    const auto levels = std::count(words.begin(), words.end(), '*') + (words.back() == ']' ? 1 : 0);
    const meaning to = tree_.users.any_of(name_in_cast(words), static_cast<unsigned>(levels));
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
    } else if (whole.is_vector()) {
      const size_t count = swizzled(name, facts_named(whole.type_name).components);
      found = tree_.users.any_of(component_of(whole).type_name +
                                 (count == 1 ? "" : std::to_string(count)));
    }
    found.change = whole.change;
    return found;
  }

  meaning of_call(const node& part) const {
    const family kind = tree_.family_of(part);
    if (kind == family::none || part.parts.empty()) {
      const auto* own = tree_.users.function(part.word);
      if (tree_.users.is_macro(part.word)) return {};
      if (own == nullptr) return part.word == "vload_half" ? any_of_type("float") : meaning{};
      if (own->empty()) return {};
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
    if (among(part.word, {"select", "bitselect"}) && part.parts.size() == 3)
      return either(first, part.parts[1]->value);
    if (component_of(all).is_floating()) {
      if (among(part.word, {"distance", "dot", "length"})) return component_of(all);
      const bool keeps_type = kind == family::floating || kind == family::rounding ||
                              among(part.word, {"cross", "normalize"});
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

meaning typed_syntax::parameter_for(const node& part) const {
  const node* above = part.parent;
  if (above == nullptr || users.is_macro(above->word)) return {};
  const bool is_call = above->shape == form::call;
  const bool is_literal = above->shape == form::cast && above->value.pointers == 0;
  const auto* all = is_call      ? users.function(above->word)
                    : is_literal ? users.members(above->value.type_name)
                                 : nullptr;
  if (all == nullptr || all->size() != above->parts.size() + (is_call ? 1 : 0)) return {};
  // Only a plain list, with one part for each member, is in the members' order.
  const auto is_plain = [&](const node* each) { return among(words[each->begin - 1], {"{", ","}); };
  if (is_literal && !std::all_of(above->parts.begin(), above->parts.end(), is_plain)) return {};
  const auto place = std::find(above->parts.begin(), above->parts.end(), &part);
  const declared& found = (*all)[place - above->parts.begin() + (is_call ? 1 : 0)];
  return users.any_of(found.type_name, found.pointers);
}

std::optional<typed_syntax> analyse(const expression& source, const type& item,
                                    const std::vector<variable>& variables) {
  declarations users = declarations_of(source, item, variables);
  // A variable may hide a type of its name.
  const auto is_type = [&](const std::string& name) {
    const auto& bound = source.bindings();
    const auto is_named = [&](const auto& each) { return each.name == name; };
    return users.is_typedef(name) && std::none_of(variables.begin(), variables.end(), is_named) &&
           std::none_of(bound.begin(), bound.end(), is_named);
  };
  auto parsed = syntax::parse(source.text(), is_type);
  if (!parsed) return {};
  typed_syntax tree{std::move(*parsed), std::move(users), {}, {}, literals_beside(source, item)};
  tree.names["i"] = any_of_type("ulong");
  for (const variable& each : variables) {
    const type& own = tree.items.emplace(each.name, each.item.value_or(item)).first->second;
    tree.names[each.name] = tree.users.any_of(seen_type(own).name());
  }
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
