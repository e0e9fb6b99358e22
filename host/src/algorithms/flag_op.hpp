// Which items are flagged; see cl_kernels/input/flags.h.
#pragma once

#include <optional>

#include "algorithms/launches.hpp"
#include "lanepack/filter.hpp"

namespace lanepack::detail {

struct flag_op {
  enum class kind { predicate, neighbours, bitmask };

  /// Marks what `keep` keeps. `items` is null if the filter must bring its own.
  static flag_op by_filter(const filter& keep, const span* items);
  /// Marks the items that differ from the one before: by `equal` if given, and else by ==.
  static flag_op by_neighbours(const std::optional<expression>& equal, const span& items);

  kind how;
  span keys;
  std::uint64_t size;
  std::optional<expression> test;
  std::uint64_t first_bit = 0;
  bool inverted = false;

  /// What a lane loads for each item.
  size_t key_bytes() const { return how == kind::bitmask ? 0 : loaded_size(keys); }
  void add_to(footprint& touched, const char* what, size_t pass = 0) const;
  /// Keys may also be written, to `copies`.
  void add_to(recipe& made, const footprint& touched, const std::optional<span>& copies) const;
  tiled_input tiled(const footprint& touched, size_t pass, overlap tolerated) const;
  source_place part_of(launches& launch, const tiled_input& input) const;
  std::uint64_t inversion() const { return inverted ? ~0U : 0U; }
};

}  // namespace lanepack::detail
