// How far into its tables an expression reads.
#pragma once

#include <cstdint>

#include "lanepack/expression.hpp"

namespace lanepack::detail {

/// Throws if `source` is sure to read past the end of a table when it runs for `count` items, of
/// which the first is `i` = `first`. Cheap enough for every call.
void require_long_tables(const expression& source, std::uint64_t first, std::uint64_t count);

}  // namespace lanepack::detail
