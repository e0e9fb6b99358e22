#include "algorithms/reduce.hpp"

#include "algorithms/launches.hpp"
#include "algorithms/record.hpp"
#include "lanepack/reduce.hpp"
#include "reduce/parameters.h"
#include "types/type_facts.hpp"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(reduce);

constexpr std::uint64_t no_index = ~std::uint64_t{0};

/// `order` says when `a` beats `b`. It only compares, so that it also works on bits.
reduce_job finding(const span& input, const expression& order) {
  if (!facts_of(input.item_type()).is_scalar())
    throw error("arg_min and arg_max take scalars, not " + input.item_type().name());
  return {{input, operation::plus(), cl_ulong2{{no_index, 0}}, false}, order};
}

std::shared_ptr<const outcome> run_reduce(const call& on, const reduce_job& job) {
  const call_settings& settings = on.detail_settings();
  const type& accumulator = job.items.initial.item_type();
  footprint touched(settings, &accumulator);
  touched.add_input(job.items.input, "the input");
  job.items.add_tables(touched);
  touched.check();
  const ready_program built = touched.prepare(recipe_of(job, touched));

  commands queue(on);
  // A carry is a total and a flag, padded to the total's alignment.
  const carries carried(queue, touched, 2 * job.items.total_bytes() + sizeof(cl_uint));
  reduce_arguments given;
  given.initial = &job.items.initial;
  given.seeded = job.items.seeded;
  launches launch(queue, carried, built, {job.items.input.size(), carried.length()});
  while (launch.next()) {
    given.input = launch.part_of({job.items.input}, scratch::staged_values);
    given.partial_count = launch.groups_for(launch.tiles());
    given.partials = {
        queue.reserve(scratch::per_tile, given.partial_count * job.items.total_bytes()), 0};
    launch.run("lpk_reduce", given.partial_count, given);
    if (built.shape.backend != "ptx") launch.run("lpk_fold_partials", 1, given);
  }
  queue.read_result(carried.result(), accumulator);
  return queue.finish();
}

}  // namespace

recipe recipe_of(const reduce_job& job, const footprint& touched) {
  const bool commutative = job.items.op.detail_settings().commutative;
  const span& input = job.items.input;
  workload work{job.order ? "extreme" : commutative ? "reduce" : "ordered_reduce", input.size()};
  work.total_bytes = job.items.total_bytes();
  work.widest_item = work.loaded_bytes = loaded_size(input);
  work.one_row = !commutative;
  recipe made("reduce/reduce.cl", "reduce/cpu.cl", work);
  job.add_to(made, touched, touched.result());
  return made;
}

reduce_job reduce_job::least(const span& input) { return finding(input, "!(a >= b) & (b == b)"); }

reduce_job reduce_job::greatest(const span& input) {
  return finding(input, "!(a <= b) & (b == b)");
}

void reduce_job::add_to(recipe& made, const footprint& touched,
                        const std::optional<span>& totals) const {
  if (!order) return items.add_to(made, touched, totals);
  made.set("FINDS_EXTREME", true);
  made.set("COMMUTATIVE", true);
  made.add_source("input", items.input, touched.alignment(items.input), true);
  made.add_type("output", items.initial.item_type(), touched.alignment(totals), true);
  made.add_expression("order", *order, items.input.item_type(), {"a", "b"});
}

extern const algorithm reduce_record{
    "reduce",
    "lpk_reduce",
    false,
    false,
    [](const sample_arrays& a) {
      return recipe_of(
          reduce_job{folding::unseeded(a.input, operation::plus(), a.input.item_type())});
    },
    [](const call& on, const sample_arrays& a) -> pending {
      return reduce(on.result_to(a.output), a.input, a.input.item_type());
    },
    [](const sample_items& items) { return sample_sums(items, has_no_heads, true); }};

}  // namespace detail

value reduction::get() const {
  const void* bytes = outcome().await_result();
  return {*outcome().result_type, bytes};
}

reduction reduce(const call& on, const span& input, const value& initial, const operation& op) {
  return reduction(detail::run_reduce(on, {{input, op, initial, true}}));
}

reduction reduce(const call& on, const span& input, const type& accumulator, const operation& op) {
  return reduction(detail::run_reduce(on, {detail::folding::unseeded(input, op, accumulator)}));
}

std::optional<std::uint64_t> extremum::index() const {
  const auto found = value(type_of<std::uint64_t>(), outcome().await_result()).as<std::uint64_t>();
  return found == detail::no_index ? std::nullopt : std::optional(found);
}

value extremum::item() const {
  if (!index()) throw error("an empty input has no smallest or largest item");
  return {item_, static_cast<const char*>(outcome().await_result()) + sizeof(std::uint64_t)};
}

extremum arg_min(const call& on, const span& input) {
  return {detail::run_reduce(on, detail::reduce_job::least(input)), input.item_type()};
}

extremum arg_max(const call& on, const span& input) {
  return {detail::run_reduce(on, detail::reduce_job::greatest(input)), input.item_type()};
}

}  // namespace lanepack
