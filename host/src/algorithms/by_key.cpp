// See cl_kernels/by_key/job.h.
#include "lanepack/by_key.hpp"

#include <algorithm>

#include "algorithms/record.hpp"
#include "algorithms/segmented.hpp"
#include "by_key/parameters.h"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(by_key);

recipe by_key_recipe(const by_key_job& job, const footprint& touched) {
  const bool reduces = job.fold.reduces();
  workload work = job.fold.work(reduces ? "reduce_by_key" : "scan_by_key");
  work.widest_item = std::max(work.widest_item, job.heads.key_bytes());
  work.loaded_bytes += job.heads.key_bytes();
  if (reduces) {
    work.heads_in_a_word = false;
    work.vector_staged_bytes += work.staged_bytes;
    if (job.first_keys) work.staged_bytes += job.heads.key_bytes();
  }
  recipe made(reduces ? "by_key/reduce.cl" : "by_key/scan.cl", "by_key/cpu.cl", work);
  made.set("REDUCES", reduces);
  made.set("MONOTONIC", !reduces && job.fold.items.needs_nesting());
  job.heads.add_to(made, touched, job.first_keys);
  job.fold.items.add_to(made, touched, job.fold.output);
  return made;
}

by_key_job keyed(segmented_fold::kind what, const span& keys, const column& values,
                 const operation& op, const value* initial,
                 const std::optional<expression>& equal) {
  require_same_size(keys, "keys", values.input, "values");
  return {{what, values.input, values.output, op, initial}, flag_op::by_neighbours(equal, keys)};
}

by_key_job keyed_totals(const column& keys, const column& values, const operation& op,
                        const std::optional<expression>& equal) {
  require_same_type(keys.input, keys.output);
  by_key_job job = keyed(segmented_fold::kind::reduce, keys.input, values, op, nullptr, equal);
  job.first_keys = keys.output;
  return job;
}

/// One key in 16 starts a run.
by_key_job sample_totals(const sample_arrays& a) {
  return keyed_totals({a.other_input, a.other_output}, {a.input, a.output}, operation::plus(),
                      a.first_of("b") + " % 16 != 0");
}

by_key_job sample_scan(const sample_arrays& a) {
  return {{segmented_fold::kind::inclusive_scan, a.input, a.output, operation::plus(), nullptr},
          sample_totals(a).heads};
}

bool starts_sample_run(const sample_items& items, size_t k) {
  return items.other_input[k * items.item_bytes] % 16 == 0;
}

}  // namespace

std::shared_ptr<const outcome> run_by_key(const call& on, const by_key_job& job) {
  const call_settings& settings = on.detail_settings();
  const segmented_fold& fold = job.fold;
  footprint touched(settings, fold.result_type());
  job.heads.add_to(touched, "the keys or heads");
  touched.add_input(fold.items.input, "the input");
  touched.add_output(fold.output, "the output");
  if (job.first_keys) touched.add_output(*job.first_keys, "the output for keys");
  fold.items.add_tables(touched);
  touched.check();
  const ready_program built = touched.prepare(by_key_recipe(job, touched));

  commands queue(on);
  const carries carried(queue, touched, fold.carry_bytes());
  const tiled_input keys = job.heads.tiled(touched, 0, overlap::none);
  const tiled_input values = fold.tiled(touched);
  by_key_arguments given;
  given.inversion = job.heads.inversion();
  given.first_keys = job.first_keys;
  given.capacity = queue.result().kept_capacity =
      std::min(fold.output.size(), job.first_keys.value_or(fold.output).size());
  launches launch(queue, carried, built, {job.heads.size, carried.length()}, {&keys, &values});
  while (launch.next()) {
    given.keys = job.heads.part_of(launch, keys);
    fold.pass_to(given, launch, values);
    launch.run("lpk_by_key", launch.groups(), given);
  }
  if (fold.reduces()) queue.read_result(carried.result(), type_of<cl_ulong>());
  return queue.finish();
}

extern const algorithm reduce_by_key_record{
    "reduce_by_key",
    "lpk_by_key",
    true,
    true,
    [](const sample_arrays& a) { return by_key_recipe(sample_totals(a), {}); },
    [](const call& on, const sample_arrays& a) {
      return pending(run_by_key(on, sample_totals(a)));
    },
    [](const sample_items& items) { return sample_sums(items, starts_sample_run, true); }};

extern const algorithm scan_by_key_record{
    "scan_by_key",
    "lpk_by_key",
    true,
    false,
    [](const sample_arrays& a) { return by_key_recipe(sample_scan(a), {}); },
    [](const call& on, const sample_arrays& a) { return pending(run_by_key(on, sample_scan(a))); },
    [](const sample_items& items) { return sample_sums(items, starts_sample_run, false); }};

}  // namespace detail

selection reduce_by_key(const call& on, const column& keys, const column& values,
                        const operation& op, const std::optional<expression>& equal) {
  return selection(detail::run_by_key(on, detail::keyed_totals(keys, values, op, equal)));
}

pending inclusive_scan_by_key(const call& on, const span& keys, const column& values,
                              const operation& op, const std::optional<expression>& equal) {
  const auto what = detail::segmented_fold::kind::inclusive_scan;
  return pending(detail::run_by_key(on, detail::keyed(what, keys, values, op, nullptr, equal)));
}

pending exclusive_scan_by_key(const call& on, const span& keys, const column& values,
                              const value& initial, const operation& op,
                              const std::optional<expression>& equal) {
  const auto what = detail::segmented_fold::kind::exclusive_scan;
  return pending(detail::run_by_key(on, detail::keyed(what, keys, values, op, &initial, equal)));
}

pending exclusive_scan_by_key(const call& on, const span& keys, const column& values,
                              const operation& op, const std::optional<expression>& equal) {
  return exclusive_scan_by_key(on, keys, values, detail::folding::identity_for(values.output, op),
                               op, equal);
}

}  // namespace lanepack
