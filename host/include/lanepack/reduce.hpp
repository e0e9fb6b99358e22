// Reductions. Floating-point results have the same bits from run to run on one device and variant.
#pragma once

#include <cstdint>
#include <optional>

#include "lanepack/engine.hpp"
#include "lanepack/operation.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// A call that gives one value. Its members wait, and throw if the value stayed on the device.
class reduction : public pending {
 public:
  using pending::pending;
  value get() const;
  template <class T>
  T as() const {
    return get().as<T>();
  }
};

/// The total of `initial` and the items, accumulated in `initial`'s type.
reduction reduce(const call& on, const span& input, const value& initial,
                 const operation& op = operation::plus());
/// The total of the items alone. That of none is a built-in operator's identity, else all zero
/// bits.
reduction reduce(const call& on, const span& input, const type& accumulator,
                 const operation& op = operation::plus());

/// A call that finds one item. Its members wait, and throw if the result stayed on the device.
class extremum : public pending {
 public:
  extremum(std::shared_ptr<const detail::outcome> outcome, type item)
      : pending(std::move(outcome)), item_(std::move(item)) {}
  /// Nothing for an empty input.
  std::optional<std::uint64_t> index() const;
  /// Throws for an empty input.
  value item() const;

 private:
  type item_;
};

/// The first smallest or largest of scalar items; as in NumPy, the first NaN if there is one.
/// `result_to` takes a `ulong2`: the index (all ones for an empty input), then the item's bits.
extremum arg_min(const call& on, const span& input);
extremum arg_max(const call& on, const span& input);

}  // namespace lanepack
