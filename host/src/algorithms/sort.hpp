// What the sorts share; see cl_kernels/sort/.
#pragma once

#include "algorithms/launches.hpp"
#include "algorithms/ordinal.hpp"
#include "algorithms/record.hpp"
#include "lanepack/sort.hpp"

namespace lanepack::detail {

/// The keys or the values.
struct sorted_column : column {
  sorted_column(const column& given) : column(given) {}

  /// Where the passes may keep a copy. Without it, they take scratch.
  std::optional<span> spare;
};

struct sort_job {
  sorted_column keys;
  std::optional<sorted_column> values;
  ordering order;
  std::optional<span> offsets = {};
  /// Of each segment, if there are no offsets.
  std::uint64_t length = outcome::unlimited;
};

std::shared_ptr<const outcome> run_sort(const call& on, sort_job job);

/// A checked job, whose inputs are in memory, and the call that it is enqueued for.
struct sort_call {
  const sort_job& job;
  const ordinal& order;
  const ready_program& built;
  commands& queue;
  const carries& carried;
  bool overwrites;
  /// The program of cl_kernels/sort/pieces.cl, if that is to run.
  const ready_program* pieces = nullptr;

  std::uint64_t size() const { return job.keys.input.size(); }
  launches one_launch() const {
    return {queue, carried, built, extent::unbroken(size(), carried.length())};
  }

  /// Sets the members of LPK_PARAMETERS_columns, but for the passes.
  template <class Arguments>
  void pass_to(Arguments& given, bool needs_spare) const {
    const auto spare_for = [&](const sorted_column& items, scratch::part part) {
      if (items.spare || !needs_spare) return array(items.spare);
      return array(queue.reserve(part, items.output.size_bytes()), 0);
    };
    order.pass_to(given);
    given.overwrites = overwrites;
    given.keys = job.keys.input;
    given.sorted_keys = job.keys.output;
    given.spare_keys = spare_for(job.keys, scratch::first_copy);
    if (!job.values) return;
    given.values = job.values->input;
    given.sorted_values = job.values->output;
    given.spare_values = spare_for(*job.values, scratch::second_copy);
  }
};

/// The ways to sort; see radix.cl, few.cl, merge.cl and cpu.cl.
void sort_by_digits(const sort_call& sorting);
void sort_few(const sort_call& sorting);
void sort_by_merging(const sort_call& sorting);
void sort_on_cores(const sort_call& sorting);

/// The passes of cl_kernels/sort/few.cl for `size` items in segments of `length`, or 0 if that is
/// not the quickest way.
unsigned passes_for_few(const engine_state& engine, std::uint64_t size, std::uint64_t length);

/// The indices of a sample's input in sorted order, by plain C++.
std::vector<std::uint32_t> sample_argsort(const sample_items& items);

}  // namespace lanepack::detail
