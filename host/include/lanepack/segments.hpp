// Scans and reductions of each segment of an array. Their speed does not depend on how the items
// are shared among the segments. Totals accumulate in the output's type, as in scan.hpp.
#pragma once

#include <cstdint>
#include <variant>

#include "lanepack/engine.hpp"
#include "lanepack/filter.hpp"
#include "lanepack/operation.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// Where the segments are.
class segments {
 public:
  /// Segment `s` is the items from `offsets[s]` up to `offsets[s + 1]`, as in CSR, and may be
  /// empty. Offsets are integers. If one falls, or is past the items, waiting throws
  /// `invalid_data`.
  static segments by_offsets(const span& offsets);
  /// A segment starts at the first item, and at each that `heads` keeps.
  static segments by_heads(const filter& heads) { return segments(heads); }
  /// Each has `length` items, but for a shorter last one.
  static segments of_length(std::uint64_t length);

  using detail_kinds = std::variant<span, filter, std::uint64_t>;
  const detail_kinds& detail_edges() const noexcept { return edges_; }

 private:
  explicit segments(detail_kinds edges) : edges_(std::move(edges)) {}

  detail_kinds edges_;
};

/// Writes each segment's total, and counts the segments. That of an empty one is a built-in
/// operator's identity, else all zero bits.
selection segmented_reduce(const call& on, const span& input, const segments& parts,
                           const span& output, const operation& op = operation::plus());
/// Starts each segment from `initial`, which has the output's type.
selection segmented_reduce(const call& on, const span& input, const segments& parts,
                           const span& output, const value& initial,
                           const operation& op = operation::plus());

/// Writes the total of each item's segment, up to and including it. `output` may be `input`.
/// Nothing is written for an item in no segment.
pending segmented_inclusive_scan(const call& on, const span& input, const segments& parts,
                                 const span& output, const operation& op = operation::plus());

/// The same for the total of `initial` and the items before each.
pending segmented_exclusive_scan(const call& on, const span& input, const segments& parts,
                                 const span& output, const value& initial,
                                 const operation& op = operation::plus());
/// Starts each segment from a built-in operator's identity.
pending segmented_exclusive_scan(const call& on, const span& input, const segments& parts,
                                 const span& output, const operation& op = operation::plus());

}  // namespace lanepack
