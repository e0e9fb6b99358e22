// What is known of a value before the expression is compiled, and C's rules for combining two.
#pragma once

#include <optional>
#include <string>

#include "types/type_facts.hpp"

namespace lanepack::detail {

/// What a value may change with.
enum class varies { never, by_call, by_item };

struct meaning {
  std::string type_name;       // Empty if unknown. For a pointer or an array, that of its entries.
  unsigned pointers = 0;       // How many `[]` lead to an entry.
  number kind = number::none;  // `none` unless it is a scalar.
  unsigned bytes = 0;
  varies change = varies::by_item;
  std::optional<wide_number> known;

  double low = 0;  // Bounds of an integer.
  double high = 0;
  /// An integer that may have wrapped, or whose type the user forced: C's reading of it stands.
  bool modular = false;
  /// The 0 or 1 of a test.
  bool truth = false;
  /// Floating only because of unsuffixed literals, so as precise as those are made.
  bool weak = false;

  bool is_scalar() const { return kind != number::none; }
  bool is_vector() const;
  bool is_unsigned() const { return kind == number::unsigned_integer; }
  bool is_integer() const { return is_unsigned() || kind == number::signed_integer; }
  bool is_floating() const { return is_scalar() && !is_integer(); }
  /// An integer that a float may not hold.
  bool is_wide() const { return is_integer() && (low < -0x1p24 || high > 0x1p24); }
};

/// The facts of a built-in type by any of its one-word names, such as "size_t" and "float4".
type_facts facts_named(const std::string& name);

/// Any value of that type.
meaning any_of_type(const std::string& name, unsigned pointers = 0);
meaning any_integer(bool is_unsigned, unsigned bytes);
meaning any_truth();
/// A scalar as it is, and any value of a vector's component.
meaning component_of(const meaning& value);
/// An unsuffixed floating literal is a `floating`.
meaning of_literal(const std::string& token, number floating);

/// Either of the two, in the type that C converts both to.
meaning either(const meaning& a, const meaning& b);
/// `a op b`, for an arithmetic or bitwise operator.
meaning combined(const meaning& a, const std::string& op, const meaning& b);
meaning converted(const meaning& from, meaning to);

}  // namespace lanepack::detail
