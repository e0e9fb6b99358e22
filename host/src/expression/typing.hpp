// The type of each part of an expression, where that can be known.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "expression/declarations.hpp"
#include "expression/functions.hpp"
#include "expression/syntax.hpp"
#include "lanepack/expression.hpp"

namespace lanepack::detail {

/// A name that stands for an item.
struct variable {
  variable(const char* called) : name(called) {}
  variable(const char* called, const type& own) : name(called), item(own) {}

  std::string name;
  std::optional<type> item;  // If it is not the expression's.
};

struct typed_syntax : syntax {
  declarations users;
  /// The items, the index and the bindings.
  std::map<std::string, meaning> names;
  /// The items alone, as they are stored.
  std::map<std::string, type> items;
  /// What an unsuffixed floating literal is, unless its neighbour needs more.
  number literals;

  /// `none` unless it is a call of a built-in function that the user has not replaced.
  family family_of(const node& part) const;
  /// Whether it is an argument of what may be a macro, or inside one.
  bool is_in_macro(const node& part) const;
  /// The parameter of the user's function, or the member of their struct, that it is given for.
  meaning parameter_for(const node& part) const;
};

const type& type_of_binding(const expression::binding& b);

/// What an unsuffixed floating literal is beside such items.
number literals_beside(const expression& source, const type& item);

/// Of the expression's sources and types. `item` is the type of `variables`.
declarations declarations_of(const expression& source, const type& item,
                             const std::vector<variable>& variables);

/// `item` is the type of `variables`. Empty if the text cannot be parsed.
std::optional<typed_syntax> analyse(const expression& source, const type& item,
                                    const std::vector<variable>& variables);

}  // namespace lanepack::detail
