// The host's side of cl_kernels/input/ordinal.h.
#pragma once

#include <cstdint>

#include "call/footprint.hpp"
#include "lanepack/ordering.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

/// An ordering of items of one type.
class ordinal {
 public:
  /// Throws unless the ordering can be applied to them.
  ordinal(const ordering& order, const type& item);

  bool compares() const { return order_.comparison.has_value(); }
  /// Whether an expression sees the items.
  bool sees_items() const { return order_.key || compares(); }
  /// Whether items with one ordinal have the same bits.
  bool is_one_to_one() const { return !sees_items() && !order_.bits && infinity_ == 0; }
  size_t measure_bytes() const { return measure_.size(); }
  /// Of 8 bits each; at least one.
  unsigned digits() const;

  void add_tables(footprint& touched) const;
  void add_to(recipe& made) const;

  /// Sets the members of LPK_PARAMETERS_ordinal.
  template <class Arguments>
  void pass_to(Arguments& given) const {
    given.flip = flip_;
    given.infinity = infinity_;
    given.first_bit = first_bit_;
    given.mask = mask_;
  }

 private:
  ordering_settings order_;
  type item_;
  std::optional<type> known_measure_;
  type measure_;
  std::uint64_t flip_ = 0;
  std::uint64_t infinity_ = 0;  // 0 unless it orders as floats.
  unsigned first_bit_ = 0;
  unsigned bits_ = 0;
  std::uint64_t mask_ = 0;
};

/// For the algorithms' samples, whose items of 16 bytes go by their first word.
ordering sample_ordering(const type& item);

}  // namespace lanepack::detail
