// What stands behind a generated or transformed span; see cl_kernels/launch/sources.h.
#pragma once

#include <optional>

#include "lanepack/expression.hpp"

namespace lanepack::detail {

struct computation {
  expression make;
  std::optional<span> stored;  // None if the items are generated.
};

/// The memory that reading `items` reads: itself, what it is transformed from, or none.
span stored_part(const span& items);

/// The `i` that a computed span's expression sees for its first item.
inline std::uint64_t first_computed(const span& items) {
  return items.detail_computation() == nullptr ? 0 : items.byte_offset() / items.item_type().size();
}

/// The bytes of an item, or of the stored one that it is made from if those are more.
size_t loaded_size(const span& items);

/// Throws, calling the span `what`, if it is computed.
void require_stored(const span& items, const std::string& what);

}  // namespace lanepack::detail
