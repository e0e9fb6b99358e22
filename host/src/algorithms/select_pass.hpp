// The one kernel behind the select family; see cl_kernels/select/job.h.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "algorithms/flag_op.hpp"
#include "lanepack/select.hpp"

namespace lanepack::detail {

struct select_pass {
  enum class packed_kind { none, key, value, position };
  enum class store_kind { copy, transform, index, length };

  /// As in `flag_op`.
  static select_pass by_filter(const filter& keep, const span* items) {
    return {flag_op::by_filter(keep, items)};
  }
  static select_pass by_neighbours(const std::optional<expression>& equal, const span& items) {
    return {flag_op::by_neighbours(equal, items)};
  }

  /// Packs `items`, from the keys already loaded if those are the same.
  void pack(const span& items);
  /// Packs `items` and writes them to `output` as they are.
  void copy(const span& items, const span& output);
  /// Packs positions, and writes what `how` makes of them: numbers up to `largest`.
  void number(store_kind how, const span& output, std::uint64_t largest);

  flag_op marks;
  /// If given, only the items from its first offset up to its last can be kept.
  std::optional<span> within;

  packed_kind packed = packed_kind::none;
  std::optional<span> values;

  store_kind store = store_kind::copy;
  const expression* transform = nullptr;
  std::optional<span> kept;
  std::optional<span> kept_keys;
  std::optional<span> dropped;
  std::optional<span> bits;
  /// The bits that it writes, or the bitmask that it reads, are in the call's scratch.
  bool own_bits = false;
  /// The dropped items follow the kept ones in `kept`. The pass before has counted those.
  bool dropped_follow = false;
  bool unordered = false;
};

/// Runs the passes in order. They all keep the same items. `copies` are made before the first.
std::shared_ptr<const outcome> run_select(const call& on, const std::vector<select_pass>& passes,
                                          const std::vector<column>& copies = {});

recipe recipe_of(const select_pass& pass, const footprint& touched = {});

std::shared_ptr<const outcome> run_length_encoding(const call& on, const span& input,
                                                   const span& items, const span& lengths,
                                                   const std::optional<expression>& equal);

}  // namespace lanepack::detail
