#include "expression/tables.hpp"

#include <algorithm>

namespace lanepack::detail {
namespace {

/// Whether `other` may point into the table `name`, so that the two can be compared or subtracted.
bool may_point_into(const typed_syntax& tree, const node& other, const std::string& name) {
  const node* base = &other;
  while (base->is(form::binary, {"+", "-"}))
    base = base->right().word == name && base->word == "+" ? &base->right() : &base->left();
  if (base->shape == form::name) return base->word == name || tree.users.is_macro(base->word);
  if (base->value.pointers != 0) return true;
  const auto is_given = [&](const node* argument) {
    const auto words = tree.words.begin();
    return std::count(words + static_cast<std::ptrdiff_t>(argument->begin),
                      words + static_cast<std::ptrdiff_t>(argument->end), name) != 0;
  };
  return base->shape == form::call && tree.family_of(*base) == family::none &&
         base->value.type_name.empty() &&
         std::any_of(base->parts.begin(), base->parts.end(), is_given);
}

/// Whether the parent would be a pointer if `part` were one.
bool passes_pointer_on(const node& part) {
  const node& above = *part.parent;
  return part.is_branch() || above.is(form::binary, {"+"}) ||
         (above.is(form::binary, {"-"}) && &above.left() == &part);
}

bool is_number_at(const typed_syntax& tree, const node& use) {
  const node* part = &use;
  for (; part->parent != nullptr; part = part->parent) {
    const bool relates = part->parent->compares() || part->parent->is(form::binary, {"-"});
    if (relates && may_point_into(tree, part->sibling(), use.word)) return false;
    if (!passes_pointer_on(*part)) break;
  }
  if (part->parent == nullptr) return true;
  const node& above = *part->parent;
  const node& first = above.left();
  switch (above.shape) {
    case form::prefix:
      return !among(above.word, {"*", "&", "sizeof"});
    case form::index:
      return &first != part && !first.value.is_integer();
    case form::cast:
      return above.value.pointers == 0 && facts_named(above.value.type_name).components != 0 &&
             !among(above.word, {"size_t", "uintptr_t", "intptr_t"});
    case form::call:
      return tree.family_of(above) != family::none ||
             (above.word.rfind("vload", 0) == 0 && &first == part);
    case form::binary:  // `(real)*t` may be a cast.
      return above.word != "*" || &first == part || first.shape != form::name ||
             first.parentheses == 0 || among(first.word, {"x", "a", "b"}) ||
             tree.names.count(first.word) != 0;
    default:
      return true;
  }
}

}  // namespace

bool uses_as_number(const typed_syntax& tree, const std::string& name) {
  return !tree.users.is_macro(name) &&
         std::any_of(tree.nodes.begin(), tree.nodes.end(), [&](const node& part) {
           return part.is(form::name, {name}) && is_number_at(tree, part);
         });
}

}  // namespace lanepack::detail
