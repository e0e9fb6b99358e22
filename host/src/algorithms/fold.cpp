#include "algorithms/fold.hpp"

#include <algorithm>

#include "algorithms/launches.hpp"
#include "algorithms/operators.hpp"
#include "type_facts.hpp"

namespace lanepack::detail {
namespace {

bool is_commutative(const fold& job) {
  return job.op == nullptr || job.op->detail_settings().commutative;
}

/// Whether items are added just as they are stored.
bool is_plain_sum(const fold& job) {
  if (job.op == nullptr) return false;
  const operation_settings& op = job.op->detail_settings();
  const type& item = job.input.item_type();
  return op.kind == built_in::plus && !op.transform && facts_of(item).is_scalar() &&
         item == job.initial.item_type() && item == seen_type(item);
}

struct operators {
  expression combine;
  expression lift;
};

std::optional<operators> operators_of(const fold& job) {
  if (job.op == nullptr) return std::nullopt;
  const type& accumulator = job.initial.item_type();
  return operators{combiner(*job.op, accumulator),
                   lifter(*job.op, job.input.item_type(), accumulator)};
}

recipe recipe_of(const fold& job, const std::optional<operators>& applied, size_t input_alignment,
                 size_t output_alignment, plan shape) {
  const type& item = job.input.item_type();
  const type& accumulator = job.initial.item_type();
  recipe made(job.output ? "scan.cl" : "reduce.cl", std::move(shape));
  made.set("FINDS_EXTREME", job.order != nullptr);
  made.set("COMMUTATIVE", is_commutative(job));
  made.set("PLAIN_SUM", is_plain_sum(job));
  made.add_type("input", item, input_alignment, true);
  made.add_type("output", accumulator, output_alignment, true);
  if (job.order != nullptr) made.add_expression("order", *job.order, item, {"a", "b"});
  if (applied) {
    made.add_expression("operator", applied->combine, seen_type(accumulator), {"a", "b"},
                        accumulator);
    made.add_expression("transform", applied->lift, item, {"x"}, accumulator);
  }
  return made;
}

}  // namespace

workload workload_of(const fold& job) {
  const char* algorithm = job.output             ? "scan"
                          : job.order != nullptr ? "extreme"
                          : is_commutative(job)  ? "reduce"
                                                 : "ordered_reduce";
  workload work{algorithm, job.input.size()};
  work.total_bytes = seen_type(job.initial.item_type()).size();
  work.staged_bytes = job.output ? work.total_bytes : 0;
  work.widest_item = work.loaded_bytes = std::max(job.input.item_type().size(), work.staged_bytes);
  work.odd_rows = job.output.has_value();
  work.one_row = !job.output && !is_commutative(job);
  return work;
}

program_text text_of(const fold& job, const description& device, const plan& shape) {
  return recipe_of(job, operators_of(job), 0, 0, shape).text(device);
}

plan settled_plan(const fold& job, engine_state& engine, std::uint64_t size) {
  workload work = workload_of(job);
  work.size = size;
  const std::optional<operators> applied = operators_of(job);
  return engine.settle(work,
                       [&](plan shape) { return recipe_of(job, applied, 0, 0, std::move(shape)); });
}

std::shared_ptr<const outcome> run_fold(const call& on, const fold& job) {
  const call_settings& settings = on.detail_settings();
  engine_state& engine = settings.owner.detail_state();
  const type& item = job.input.item_type();
  const type& accumulator = job.initial.item_type();
  const workload work = workload_of(job);

  footprint touched(settings, job.output ? nullptr : &accumulator);
  const region read = touched.add_input(job.input, "the input");
  const std::uint64_t output_alignment =
      job.output ? touched.add_output(*job.output, "the output").alignment()
                 : touched.result_alignment();

  const std::optional<operators> applied = operators_of(job);
  if (applied) {
    touched.add_tables(applied->combine);
    touched.add_tables(applied->lift);
  }
  touched.check();

  const ready_program built = engine.prepare(work, [&](plan shape) {
    return recipe_of(job, applied, read.alignment(), output_alignment, std::move(shape));
  });
  const plan& shape = built.source.shape();

  commands queue(on);
  queue.result().ran = shape;
  // A carry is a total and a flag, padded to the total's alignment.
  const carries carried(queue, touched, 2 * work.total_bytes + sizeof(cl_uint));
  const tiled_input input{job.input, touched.overwrites(read)};

  launches launch(queue, carried, built, carried.result(), job.input.size(),
                  input.staged ? item.size() : 0);
  while (launch.next()) {
    const array part = launch.part_of(input, scratch::staged_values);
    const array output = array(job.output) + launch.start() * accumulator.size();
    const std::uint64_t partials = std::min(
        launch.tiles(), std::uint64_t{shape.groups_per_unit} * engine.described.compute_units);
    cl_mem totals =
        job.output ? nullptr : queue.reserve(scratch::per_tile, partials * work.total_bytes);
    const auto run = [&](const char* kernel, std::uint64_t groups) {
      launch.run(kernel, groups, shape.work_group, part, output, array(totals, 0), partials,
                 job.initial, std::uint64_t{job.seeded}, std::uint64_t{job.exclusive});
    };
    if (job.output) {
      run("lpk_scan", launch.groups());
    } else {
      run("lpk_reduce", partials);
      run("lpk_fold_partials", 1);
    }
  }
  if (!job.output && !settings.result) queue.read_result(carried.result(), accumulator);
  return queue.finish();
}

}  // namespace lanepack::detail
