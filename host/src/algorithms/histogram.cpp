// See cl_kernels/histogram/job.h.
#include "lanepack/histogram.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/checks.hpp"
#include "algorithms/histogram_edges.hpp"
#include "algorithms/launches.hpp"
#include "algorithms/record.hpp"
#include "algorithms/segmented.hpp"
#include "algorithms/sort.hpp"
#include "expression/constant.hpp"
#include "histogram/parameters.h"
#include "numbers/rounding.hpp"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(histogram);

constexpr std::uint64_t most_bins = (std::uint64_t{1} << 31) - 2;
constexpr std::uint64_t most_row_bytes = 64 << 20;  // In all, unless one row is more.
constexpr std::uint64_t cached_row_bytes = 4096;  // Four such rows stay in a core's nearest cache.
constexpr std::uint64_t missed_row_bytes = 1 << 20;
constexpr std::uint64_t most_sorted = 1 << 22;  // Weights in a launch, each of which takes scratch.
constexpr unsigned bank_bits = 5;

struct histogram_job {
  span input;
  span counts;
  std::optional<span> weights;
  const std::vector<double>* edges;  // Null if each item is its own bin.
};

void require_scalars(const span& items, const char* what) {
  if (!facts_of(items.item_type()).is_scalar())
    throw error(std::string(what) + " are scalars, not " + items.item_type().name());
}

void check_types(const histogram_job& job) {
  require_scalars(job.input, "a histogram's items");
  if (job.counts.size() > most_bins) throw error("a histogram has fewer than 2^31 - 1 bins");
  const type& total = job.counts.item_type();
  if (job.weights) {
    require_scalars(*job.weights, "weights");
    require_same_size(job.input, "items", *job.weights, "weights");
    if (total == type_of<float>() || total == type_of<double>()) return;
  }
  require_wide_integers(job.counts, "counts", job.weights ? 0 : job.input.size());
}

/// Whether each item is its own bin, and no item of the type can lack one.
bool has_bins_for_all(const histogram_job& job) {
  const type_facts facts = facts_of(job.input.item_type());
  return job.edges == nullptr && facts.lowest() == 0 && facts.highest() < job.counts.size();
}

recipe histogram_recipe(const histogram_job& job, const footprint& touched) {
  workload work{"histogram", job.input.size()};
  work.widest_item = work.loaded_bytes = loaded_size(job.input);
  recipe made(job.weights ? "histogram/weights.cl" : "histogram/histogram.cl", "histogram/cpu.cl",
              work);
  const type_facts facts = facts_of(job.input.item_type());
  made.set("HAS_EDGES", job.edges != nullptr);
  made.set("BINS_FOR_ALL", has_bins_for_all(job));
  made.set("BINS_FLOATS", !facts.is_integer() && facts.component_bytes < 8);
  made.set("BINS_DOUBLES", !facts.is_integer() && facts.component_bytes == 8);
  made.set("BINS_LONGS", facts.is_integer() && facts.component_bytes == 8);
  made.set("WEIGHTED", job.weights.has_value());
  made.add_source("key", job.input, touched.alignment(job.input), true);
  if (job.weights) {
    folding::unseeded(*job.weights, operation::plus(), job.counts.item_type())
        .add_to(made, touched, job.counts);
  } else {
    made.add_type("output", job.counts.item_type(), touched.alignment(job.counts), true);
  }
  return made;
}

/// Sets how many rows and copies tally this launch, and returns its work-groups.
std::uint64_t share_out(histogram_arguments& given, const launches& launch, const plan& shape,
                        std::uint64_t row_bytes) {
  given.copy_bits = 0;
  if (!shape.is_vector()) {
    given.row_count = 1;
    while (given.copy_bits < bank_bits &&
           (given.bins + 1) << (given.copy_bits + 1) <= shape.counters)
      ++given.copy_bits;
    given.bin_bytes = sizeof(cl_uint) << given.copy_bits;
    return launch.groups_for(launch.tiles());
  }
  if (row_bytes <= cached_row_bytes) given.copy_bits = 2;
  // A worker's rows are cleared and added up, so it should have many more items than they have
  // bins, unless each item misses the cache.
  const std::uint64_t items_a_bin = row_bytes > missed_row_bytes ? 1 : 4;
  const std::uint64_t worth = launch.size() / (items_a_bin * given.row_stride << given.copy_bits);
  const std::uint64_t workers =
      launch.groups_for(std::min(worth, divide_up(most_row_bytes, row_bytes)));
  given.row_count = workers << given.copy_bits;
  return workers;
}

/// Tallies this launch in one row; see cl_kernels/histogram/weights.cl.
void add_weights_by_sorting(const histogram_job& job, commands& queue, const carries& carried,
                            launches& launch, histogram_arguments& given, const plan& shape) {
  const type& bin = type_of<cl_uint>();
  const std::uint64_t most_runs = std::min(launch.size(), given.bins + 1);
  const span bins = queue.temporary(scratch::first_copy, bin, launch.size());
  const span weights =
      queue.temporary(scratch::second_copy, job.weights->item_type(), launch.size());
  const span run_bins = queue.temporary(scratch::third_copy, bin, most_runs);
  const span run_totals = queue.temporary(scratch::fourth_copy, job.counts.item_type(), most_runs);
  given.listed_bins = bins;
  given.listed_weights = weights;
  given.listed = launch.carry_out();
  given.runs = carried.spare();
  given.run_bins = run_bins;
  given.run_totals = run_totals;
  launch.run("lpk_histogram", launch.tiles(), given);

  unsigned bits = 1;
  while (given.bins >> bits != 0) ++bits;
  const auto step = [&] { return queue.step().length_from(span_at(given.listed)); };
  queue.follow(*run_sort(
      step(), {column{bins, bins}, column{weights, weights}, ordering::ascending().bits(0, bits)}));
  const segmented_fold sums(segmented_fold::kind::reduce, weights, run_totals, operation::plus(),
                            nullptr);
  queue.follow(*run_by_key(step().result_to(span_at(given.runs)),
                           {sums, flag_op::by_neighbours({}, bins), run_bins}));
  launch.run("lpk_place_totals", divide_up(most_runs, shape.work_group), given);
}

pending run_histogram(const call& on, const histogram_job& job) {
  const call_settings& settings = on.detail_settings();
  check_types(job);
  bin_table table;
  if (job.edges != nullptr)
    table =
        bin_table_for(job.input.item_type(), *job.edges, settings.owner.detail_state().described);
  footprint touched(settings, nullptr);
  touched.add_fixed(job.input, "the input");
  if (job.weights) touched.add_fixed(*job.weights, "the weights");
  touched.add_output(job.counts, "the counts");
  touched.check();
  const ready_program built = touched.prepare(histogram_recipe(job, touched));

  commands queue(on);
  const carries carried(queue, touched);
  const value line(table.line);
  histogram_arguments given;
  given.output = job.counts;
  given.bins = job.counts.size();
  given.row_stride = round_up(given.bins + 1, 16);  // Rows share no cache line.
  if (job.edges != nullptr) {
    given.starts = queue.upload(scratch::other_temporary, std::move(table.starts));
  } else if (!has_bins_for_all(job)) {
    given.fault = queue.watch("an item is negative, or has no bin among the counts");
  }
  given.first_bin = table.first_bin;
  given.last_bin = table.last_bin;
  given.lowest = table.lowest;
  given.farthest = table.farthest;
  given.origin = table.origin;
  given.line = &line;

  const std::uint64_t row_bytes =
      given.row_stride * (job.weights ? job.counts.item_type().size() : sizeof(cl_uint));
  const bool sorts = job.weights && !built.shape.is_vector();
  extent all{job.input.size(), carried.length()};
  // Each launch adds a whole row to the output, so it has no fewer items than that has bins.
  if (sorts) all.most = std::max(most_sorted, given.bins);
  launches launch(queue, carried, built, all);
  while (launch.next()) {
    given.keys = launch.part_of({job.input}, scratch::staged_keys);
    if (job.weights) given.weights = launch.part_of({*job.weights}, scratch::staged_values);
    const std::uint64_t bins_each = std::max(built.shape.work_group, 64U);
    const std::uint64_t adders = launch.groups_for(given.bins / bins_each + 1);
    if (built.shape.is_vector() && !job.weights && job.input.size() < given.bins) {
      launch.run("lpk_add_rows", adders, given);  // Of none, so it clears the output.
      launch.run("lpk_count_in_output", 1, given);
      continue;
    }
    const std::uint64_t groups = share_out(given, launch, built.shape, row_bytes);
    given.rows = {queue.reserve(scratch::temporary, given.row_count * row_bytes), 0};
    queue.fill(given.rows, 0, given.row_count * row_bytes);
    if (!sorts) {
      launch.run("lpk_histogram", groups, given);
    } else if (launch.size() != 0) {
      add_weights_by_sorting(job, queue, carried, launch, given, built.shape);
    }
    launch.run("lpk_add_rows", adders, given);
  }
  return pending(queue.finish());
}

/// Counts the items by their first byte.
histogram_job histogram_sample(const sample_arrays& a) {
  const std::uint64_t bins = a.output.memory() == nullptr ? 0 : 256;
  return {a.input.transformed(type_of<cl_uchar>(), a.first_of("x")),
          span(a.output.memory(), type_of<cl_uint>(), 0, bins),
          {},
          nullptr};
}

}  // namespace

extern const algorithm histogram_record{
    "histogram",
    "lpk_histogram",
    false,
    false,
    [](const sample_arrays& a) { return histogram_recipe(histogram_sample(a), {}); },
    [](const call& on, const sample_arrays& a) { return run_histogram(on, histogram_sample(a)); },
    [](const sample_items& items) {
      std::array<cl_uint, 256> counts{};
      for (size_t k = 0; k < items.size; ++k) ++counts[items.input[k * items.item_bytes]];
      const auto* bytes = reinterpret_cast<const unsigned char*>(counts.data());
      return sample_output(bytes, bytes + sizeof counts);
    }};

}  // namespace detail

pending histogram(const call& on, const span& input, const std::vector<double>& edges,
                  const span& counts, const std::optional<span>& weights) {
  const span bins =
      detail::output_for(std::max<size_t>(edges.size(), 1) - 1, counts, "the output for counts");
  return detail::run_histogram(on, {input, bins, weights, &edges});
}

pending histogram(const call& on, const span& input, double low, double high, const span& counts,
                  const std::optional<span>& weights) {
  if (!(low < high && std::isfinite(high - low)))
    throw error("a histogram's range is finite, and its low end is below its high end");
  detail::check_types({input, counts, weights, nullptr});
  const detail::type_facts facts = detail::facts_of(input.item_type());
  const double step = (high - low) / static_cast<double>(counts.size());
  std::vector<double> edges(counts.size() + 1);
  for (size_t k = 0; k < edges.size(); ++k) {
    const double above = static_cast<double>(k) * step;
    edges[k] = k == counts.size() ? high : above + low;
    if (!facts.is_integer()) edges[k] = detail::round_to(facts.component, edges[k]);
  }
  return histogram(on, input, edges, counts, weights);
}

pending bincount(const call& on, const span& input, const span& counts,
                 const std::optional<span>& weights) {
  detail::require_integers(input, "bincount's items");
  return detail::run_histogram(on, {input, counts, weights, nullptr});
}

}  // namespace lanepack
