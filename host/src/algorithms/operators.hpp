// The expressions and identities behind an `operation`.
#pragma once

#include "lanepack/operation.hpp"

namespace lanepack::detail {

/// In `a` and `b`.
expression combiner(const operation& op, const type& accumulator);
/// In `x` and `i`: from an item to its accumulator.
expression lifter(const operation& op, const type& item, const type& accumulator);
/// A built-in operator's identity, and all zero bits for the user's.
value identity(const operation& op, const type& accumulator);

}  // namespace lanepack::detail
