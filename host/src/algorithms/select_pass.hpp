// The one kernel behind the select family; see cl_kernels/select/job.h.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lanepack/select.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

struct select_pass {
  enum class judge_kind { predicate, neighbours, bitmask };
  enum class source_kind { none, key, array, position };
  enum class store_kind { copy, transform, index, length };

  /// Judges by `keep`, which outlives the pass. `items` is null if the filter must bring its own.
  static select_pass by_filter(const filter& keep, const span* items);
  /// Keeps the items that differ from the one before. `equal` outlives the pass.
  static select_pass by_neighbours(const expression& equal, const span& items);

  /// Packs `items`, from the keys already loaded if those are the same.
  void pack(const span& items);
  /// Packs `items` and writes them to `output` as they are.
  void copy(const span& items, const span& output);
  /// Packs positions, and writes what `how` makes of them: numbers up to `largest`.
  void number(store_kind how, const span& output, std::uint64_t largest);

  judge_kind judge;
  span keys;
  std::uint64_t size;
  const expression* test = nullptr;
  std::uint64_t first_bit = 0;
  bool inverted = false;

  source_kind source = source_kind::none;
  std::optional<span> values;

  store_kind store = store_kind::copy;
  const expression* transform = nullptr;
  std::optional<span> kept;
  std::optional<span> kept_keys;
  std::optional<span> dropped;
  std::optional<span> bits;
  /// The dropped items follow the kept ones in `kept`. The pass before has counted those.
  bool dropped_follow = false;
  bool unordered = false;
};

/// Runs the passes in order. They all keep the same items. `copies` are made before the first.
selection run_select(const call& on, const std::vector<select_pass>& passes,
                     const std::vector<column>& copies = {});

workload workload_of(const select_pass& pass);
/// The program for `pass` over aligned arrays, on a device that need not be here.
program_text text_of(const select_pass& pass, const description& device, const plan& shape);
/// The plan that would run `pass` over `size` aligned items.
plan settled_plan(const select_pass& pass, engine_state& engine, std::uint64_t size);

void require_same_type(const span& input, const span& output);

}  // namespace lanepack::detail
