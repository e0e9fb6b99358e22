#include "algorithms/scan.hpp"

#include "algorithms/checks.hpp"
#include "algorithms/launches.hpp"
#include "algorithms/record.hpp"
#include "scan/parameters.h"
#include "types/type_facts.hpp"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(scan);

bool scatters(const scan_job& job) { return job.fed != nullptr && job.fed->position; }

/// The bytes of a float's components, and 0 for any other type.
unsigned precision_of(const type& item) {
  const type_facts facts = facts_of(item);
  return facts.is_integer() ? 0 : facts.component_bytes;
}

scan_job running_sum(const span& input, const span& output, const operation& op) {
  return {folding::unseeded(input, op, output.item_type()), output_for(input.size(), output)};
}

}  // namespace

recipe recipe_of(const scan_job& job, const footprint& touched) {
  workload work{"scan", job.items.input.size()};
  work.total_bytes = work.staged_bytes = job.items.total_bytes();
  work.widest_item = work.loaded_bytes = job.items.widest_item();
  work.odd_rows = true;
  recipe made("scan/scan.cl", "scan/cpu.cl", work);
  made.set("MONOTONIC", job.items.needs_nesting());
  made.set("FEEDS_EXPRESSION", job.fed != nullptr);
  made.set("SCATTERS", scatters(job));
  if (job.fed == nullptr) {
    job.items.add_to(made, touched, job.output);
    return made;
  }
  job.items.add_to(made, touched, touched.result());
  const type& total = seen_type(job.items.initial.item_type());
  const type& written = job.output.item_type();
  made.add_type("written", written, touched.alignment(job.output), true);
  // Literals are as precise as the more precise of the items and the totals.
  const type& item = job.items.input.item_type();
  const type& literals = precision_of(item) > precision_of(total) ? item : total;
  const std::vector<variable> names{{"before", total}, {"total", total}, {"x", item}};
  made.add_expression("result", job.fed->result, literals, names, written);
  if (scatters(job))
    made.add_expression("position", *job.fed->position, literals, names, type_of<cl_long>());
  return made;
}

std::shared_ptr<const outcome> run_scan(const call& on, const scan_job& job) {
  const call_settings& settings = on.detail_settings();
  const span& input = job.items.input;
  const type& accumulator = job.items.initial.item_type();
  footprint touched(settings, job.has_result ? &accumulator : nullptr);
  scatters(job) ? touched.add_fixed(input, "the input") : touched.add_input(input, "the input");
  touched.add_output(job.output, "the output");
  job.items.add_tables(touched);
  if (job.fed != nullptr) touched.add_tables(job.fed->result, scatters(job) ? 0 : input.size());
  if (scatters(job)) touched.add_tables(*job.fed->position, input.size());
  touched.check();
  const ready_program built = touched.prepare(recipe_of(job, touched));

  commands queue(on);
  // A carry is a total and a flag, padded to the total's alignment.
  const carries carried(queue, touched, 2 * job.items.total_bytes() + sizeof(cl_uint));
  // A tile may read its items again after it has published its state, so only it may write over
  // them.
  const tiled_input tiled{input, touched.overlap_of(input), overlap::exact};
  scan_arguments given;
  given.capacity = job.output.size();
  given.initial = &job.items.initial;
  given.seeded = job.items.seeded;
  given.exclusive = job.exclusive;
  launches launch(queue, carried, built, {input.size(), carried.length()}, {&tiled});
  while (launch.next()) {
    given.input = launch.part_of(tiled, scratch::staged_values);
    given.output = scatters(job) ? job.output : launch.part_of(job.output);
    launch.run("lpk_scan", launch.groups(), given);
  }
  if (job.has_result) queue.read_result(carried.result(), accumulator);
  return queue.finish();
}

extern const algorithm scan_record{
    "scan",
    "lpk_scan",
    false,
    false,
    [](const sample_arrays& a) {
      return recipe_of(running_sum(a.input, a.output, operation::plus()));
    },
    [](const call& on, const sample_arrays& a) { return inclusive_scan(on, a.input, a.output); },
    [](const sample_items& items) { return sample_sums(items, has_no_heads, false); }};

}  // namespace detail

pending inclusive_scan(const call& on, const span& input, const span& output, const operation& op) {
  return pending(detail::run_scan(on, detail::running_sum(input, output, op)));
}

pending exclusive_scan(const call& on, const span& input, const span& output, const value& initial,
                       const operation& op) {
  const span target = detail::output_for(input.size(), output);
  return pending(detail::run_scan(
      on, {detail::folding::seeded_for(output, input, op, initial), target, true}));
}

pending exclusive_scan(const call& on, const span& input, const span& output, const operation& op) {
  return exclusive_scan(on, input, output, detail::folding::identity_for(output, op), op);
}

reduction scan_into(const call& on, const span& input, const scan_output& output,
                    const value& initial, const operation& op) {
  const span target =
      output.position ? output.items : detail::output_for(input.size(), output.items);
  return reduction(
      detail::run_scan(on, {{input, op, initial, true}, target, false, &output, true}));
}

}  // namespace lanepack
