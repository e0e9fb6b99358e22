// How items are folded; see cl_kernels/fold/.
#pragma once

#include "call/footprint.hpp"
#include "lanepack/operation.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

struct folding {
  /// Totals of the items alone, in the type `accumulator`.
  static folding unseeded(const span& input, const operation& op, const type& accumulator);
  /// Totals that start from `initial`, which must have the type of `output`.
  static folding seeded_for(const span& output, const span& input, const operation& op,
                            const value& initial);
  /// The start of an exclusive scan that names none. Throws unless the operator is built in.
  static value identity_for(const span& output, const operation& op);

  span input;
  operation op;
  /// Of the accumulators' type. Unless it is `seeded` before the items, it is only the total of
  /// none.
  value initial;
  bool seeded;

  /// Of an accumulator on the device.
  size_t total_bytes() const;
  /// The widest that a lane loads or stages.
  size_t widest_item() const;
  /// Whether a scan was asked to be monotonic, and might not be by itself.
  bool needs_nesting() const;
  /// Adds the operator's tables, and not the input.
  void add_tables(footprint& touched) const;
  /// Declares the roles "input" and "output". Accumulators are written to `totals`, if anywhere.
  void add_to(recipe& made, const footprint& touched, const std::optional<span>& totals) const;
};

}  // namespace lanepack::detail
