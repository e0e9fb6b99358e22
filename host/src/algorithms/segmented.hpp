// What every segmented scan or reduction has; see cl_kernels/fold/segmented.h.
#pragma once

#include "algorithms/checks.hpp"
#include "algorithms/flag_op.hpp"
#include "algorithms/folding.hpp"
#include "numbers/rounding.hpp"

namespace lanepack::detail {

struct segmented_fold {
  enum class kind { reduce, inclusive_scan, exclusive_scan };

  /// Starts each segment from `initial`, if there is one.
  segmented_fold(kind wanted, const span& input, const span& to, const operation& op,
                 const value* initial)
      : what(wanted),
        output(reduces() ? to : output_for(input.size(), to)),
        items(initial != nullptr ? folding::seeded_for(to, input, op, *initial)
                                 : folding::unseeded(input, op, to.item_type())) {}

  kind what;
  span output;
  folding items;

  bool reduces() const { return what == kind::reduce; }
  const type* result_type() const { return reduces() ? &type_of<cl_ulong>() : nullptr; }

  workload work(const char* algorithm) const {
    workload made{algorithm, items.input.size()};
    made.widest_item = made.loaded_bytes = items.widest_item();
    made.staged_bytes = items.total_bytes();
    made.total_bytes = round_up(items.total_bytes(), sizeof(cl_uint)) + sizeof(cl_uint);
    made.vector_staged_bytes = 1;  // For the heads.
    made.heads_in_a_word = true;
    return made;
  }

  /// A total, and the heads before it.
  size_t carry_bytes() const { return work("").total_bytes + 2 * sizeof(cl_ulong); }

  /// A scan's tile writes only over its own items.
  tiled_input tiled(const footprint& touched) const {
    return {items.input, touched.overlap_of(items.input),
            reduces() ? overlap::none : overlap::exact};
  }

  /// Sets the members of LPK_PARAMETERS_segmented for this launch.
  template <class Arguments>
  void pass_to(Arguments& given, launches& launch, const tiled_input& input) const {
    given.input = launch.part_of(input, scratch::staged_values);
    given.output = reduces() ? output : launch.part_of(output);
    given.initial = &items.initial;
    given.seeded = items.seeded;
    given.exclusive = what == kind::exclusive_scan;
  }
};

struct by_key_job {
  segmented_fold fold;
  flag_op heads;
  /// Where a reduction writes each segment's first key.
  std::optional<span> first_keys = {};
};

std::shared_ptr<const outcome> run_by_key(const call& on, const by_key_job& job);

}  // namespace lanepack::detail
