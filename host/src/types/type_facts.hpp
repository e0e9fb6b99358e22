// What the library needs to know about a built-in type.
#pragma once

#include <string>

#include "lanepack/type.hpp"
#include "numbers/wide_number.hpp"

namespace lanepack::detail {

enum class number { none, signed_integer, unsigned_integer, half, bfloat16, float32, float64 };

struct type_facts {
  number component = number::none;  // `none` for the user's types.
  unsigned component_bytes = 0;
  unsigned components = 0;

  bool is_scalar() const { return components == 1; }
  bool is_integer() const {
    return component == number::signed_integer || component == number::unsigned_integer;
  }
  bool is_16_bit_float() const {
    return component == number::half || component == number::bfloat16;
  }
  /// The ends of a component's range, which for a float are the infinities.
  wide_number lowest() const;
  wide_number highest() const;
};

type_facts facts_of(const type& item);

/// The type that expressions see: float for half and bfloat16, else the type itself.
const type& seen_type(const type& item);

/// `number` in every component of a built-in type other than half and bfloat16.
value make_value(const type& item, wide_number number);

}  // namespace lanepack::detail
