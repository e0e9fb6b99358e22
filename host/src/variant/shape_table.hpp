// The built-in tile shapes, from shapes.json.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lanepack::detail {

/// What a variant is chosen for.
struct workload {
  std::string_view algorithm;  // "select", "scan", "reduce", "ordered_reduce" or "extreme"
  std::uint64_t size = 0;
  size_t widest_item = 1;    // Of those a lane loads.
  size_t loaded_bytes = 1;   // What a lane holds for each item.
  size_t staged_bytes = 0;   // Local memory for each item of a tile.
  size_t total_bytes = 4;    // What a tile tells its successors.
  bool whole_bytes = false;  // Runs must be multiples of 8 items.
  bool odd_rows = false;     // Lanes read consecutive items from local memory.
  bool one_row = false;
};

/// A shape in bytes, so that one row serves several item sizes.
struct shape_row {
  // What it applies to; empty or zero for anything.
  std::string kind;
  std::string backend;
  std::string algorithm;
  size_t item_bytes = 0;
  std::uint64_t below = 0;

  unsigned width = 0;  // Only for `vector`; a subgroup's comes from the shim.
  unsigned work_group = 1;
  unsigned run_bytes = 16;
  unsigned lane_bytes = 0;  // A lane takes at most this much of a tile,
  unsigned lane_items = 0;  // and at most this many items.
  unsigned window = 1;
  unsigned patience = 2048;
  unsigned groups_per_unit = 32;  // Of a reduction: enough to even out their finishing times.
  bool tickets = true;
};

/// The first row that applies. The last applies to everything.
const shape_row& find_shape(const std::string& kind, const std::string& backend,
                            const workload& work);

}  // namespace lanepack::detail
