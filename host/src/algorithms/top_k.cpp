// See cl_kernels/top_k/job.h.
#include "lanepack/top_k.hpp"

#include <algorithm>

#include "algorithms/checks.hpp"
#include "algorithms/sort.hpp"
#include "numbers/rounding.hpp"
#include "top_k/parameters.h"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(top_k);

constexpr std::uint64_t fan = 32;
/// A work-group searches this many entries in about the time of a launch,
constexpr std::uint64_t few_entries = 4096;
/// and takes on this many before a row is shared out.
constexpr std::uint64_t range_entries = 32768;

/// That of cl_kernels/top_k/short_rows.cl.
constexpr std::uint64_t most_kept = 16;

enum class top_k_kernel : std::uint8_t { minima, pick, short_rows };

struct top_k_job {
  span input;
  std::uint64_t k;
  span items;
  span indices;
  top_k_options options;
  bool only_last = false;

  std::uint64_t row() const { return options.row != 0 ? options.row : input.size(); }
  std::uint64_t rows() const { return options.row != 0 ? input.size() / options.row : 1; }
  std::uint64_t written() const { return rows() * (only_last ? 1 : k); }
};

recipe top_k_recipe(const top_k_job& job, const ordinal& order, const footprint& touched,
                    top_k_kernel kernel) {
  const bool picks = kernel != top_k_kernel::minima;
  workload work{picks ? "pick" : "top_k", picks ? job.row() : job.input.size()};
  work.widest_item = loaded_size(job.input);
  work.loaded_bytes = std::max(work.widest_item, sizeof(cl_uint));
  if (!picks) work.staged_bytes = std::max(order.measure_bytes(), sizeof(cl_uint)) + 1;
  const char* file = kernel == top_k_kernel::short_rows ? "top_k/short_rows.cl"
                     : picks                            ? "top_k/pick.cl"
                                                        : "top_k/minima.cl";
  recipe made(file, file, work);
  made.add_source("key", job.input, touched.alignment(job.input), order.sees_items(),
                  picks ? touched.alignment(job.items) : 0);
  // Signed indices have the same bits.
  const bool is_short = picks && job.indices.item_type().size() == 4;
  made.add_type("output", is_short ? type_of<cl_uint>() : type_of<cl_ulong>(),
                picks ? touched.alignment(job.indices) : 0, true);
  order.add_to(made);
  return made;
}

/// Whether a work-item is quicker with a row than a work-group.
bool has_short_rows(const top_k_job& job, const description& device) {
  return job.rows() > 1 && job.k <= most_kept && job.row() <= (device.kind == "cpu" ? 512 : 128);
}

/// The entries of a row in each level.
std::vector<std::uint64_t> level_sizes(const top_k_job& job) {
  std::vector<std::uint64_t> sizes{job.row()};
  while (sizes.back() > few_entries && sizes.back() / (2 * fan) > job.k)
    sizes.push_back(divide_up(sizes.back(), fan));
  return sizes;
}

/// Picks among a row's `candidates` in the level that `given` names.
void pick(commands& queue, launches& launch, top_k_arguments& given, std::uint64_t rows,
          std::uint64_t candidates, std::uint64_t digits) {
  given.ranges = std::max(divide_up(launch.groups_for(rows * (candidates / range_entries)), rows),
                          divide_up(candidates, queue.engine().limits.items));
  given.digit = digits - 1;
  if (given.ranges > 1) {
    const std::uint64_t count_bytes = rows * given.ranges * digit_bins * sizeof(cl_uint);
    given.counts = {queue.reserve(scratch::per_tile,
                                  count_bytes + rows * (given.ranges + 1) * sizeof(cl_ulong2)),
                    0};
    given.progress = given.counts + count_bytes;
    for (; given.digit < digits; --given.digit) {
      launch.run("lpk_pick", rows * given.ranges, given);
      launch.run("lpk_choose", rows, given);
    }
  }
  launch.run("lpk_pick", rows * given.ranges, given);
}

void check_top_k(top_k_job& job, const ordinal& order, std::uint64_t first_index) {
  if (order.compares())
    throw error("top_k and kth_item take a key, not a comparison; sort takes either");
  if (job.rows() * job.row() != job.input.size())
    throw error(std::to_string(job.input.size()) + " items are not rows of " +
                std::to_string(job.row()));
  require_same_type(job.input, job.items);
  require_wide_integers(job.indices, "indices",
                        first_index + std::max<std::uint64_t>(job.row(), 1) - 1);
  job.k = std::min(job.k, job.row());
  job.items = output_for(job.written(), job.items);
  job.indices = output_for(job.written(), job.indices, "the output for indices");
}

std::shared_ptr<const outcome> finish_top_k(commands& queue, const carries& carried,
                                            const top_k_job& job) {
  if (queue.settings().length) {
    queue.read_result(carried.result(), type_of<cl_ulong>());
  } else {
    queue.know_count(job.written());
  }
  return queue.finish();
}

std::shared_ptr<const outcome> run_top_k(const call& on, top_k_job job) {
  const call_settings& settings = on.detail_settings();
  const ordinal order(job.options.order, job.input.item_type());
  check_top_k(job, order, settings.first_index);
  footprint touched(settings, &type_of<cl_ulong>());
  touched.add_fixed(job.input, "the input");
  touched.add_output(job.items, "the output");
  touched.add_output(job.indices, "the indices");
  order.add_tables(touched);
  touched.check();
  const std::vector<std::uint64_t> sizes = level_sizes(job);
  const bool is_short = has_short_rows(job, settings.owner.detail_state().described);
  const ready_program picker = touched.prepare(
      top_k_recipe(job, order, touched, is_short ? top_k_kernel::short_rows : top_k_kernel::pick));

  commands queue(on);
  const carries carried(queue, touched);
  const std::uint64_t rows = job.rows();
  const extent all = job.options.row != 0 ? extent::unbroken(rows, carried.length(), job.row())
                                          : extent::unbroken(job.row(), carried.length());
  launches picking(queue, carried, picker, all);
  picking.next();
  if (job.written() == 0) {
    queue.fill(carried.result(), 0, sizeof(cl_ulong));
    queue.read_result(carried.result(), type_of<cl_ulong>());
    return queue.finish();
  }

  top_k_arguments given;
  order.pass_to(given);
  given.keys = job.input;
  given.row = job.row();
  given.k = job.k;
  given.only_last = job.only_last;
  if (is_short) {
    given.items = job.items;
    given.indices = job.indices;
    given.sorts = job.options.sorted;
    const std::uint64_t each =
        picker.shape.is_vector() ? 4096 / job.row() : picker.shape.work_group;
    picking.run("lpk_pick_in_short_rows", picking.groups_for(divide_up(rows, each)), given);
    return finish_top_k(queue, carried, job);
  }
  // The scratch has the picks of two levels, and then each level above the items.
  const std::uint64_t pick_bytes = sizes.size() > 1 ? rows * job.k * sizeof(cl_ulong) : 0;
  std::vector<std::uint64_t> offsets{0, 2 * pick_bytes};
  for (size_t level = 1; level < sizes.size(); ++level)
    offsets.push_back(offsets.back() + rows * sizes[level] * order.measure_bytes());
  const array levels(queue.reserve(scratch::bins, offsets.back()), 0);

  if (sizes.size() > 1) {
    const ready_program built =
        touched.prepare(top_k_recipe(job, order, touched, top_k_kernel::minima));
    launches launch(queue, carried, built, all);
    launch.next();
    for (; given.level + 1 < sizes.size(); ++given.level) {
      given.entries = levels + offsets[given.level];
      given.minima = levels + offsets[given.level + 1];
      given.ranges =
          divide_up(sizes[given.level + 1], std::max<std::uint64_t>(built.shape.tile() / fan, 1));
      launch.run("lpk_minima", rows * given.ranges, given);
    }
  }

  const bool sorts = job.options.sorted && !job.only_last && job.k > 1;
  const auto picked = [&](const span& output, scratch::part part) {
    return column{sorts ? queue.temporary(part, output.item_type(), output.size()) : output,
                  output};
  };
  const column items = picked(job.items, scratch::first_copy);
  const column indices = picked(job.indices, scratch::second_copy);
  given.items = items.input;
  given.indices = indices.input;
  for (; given.level < sizes.size(); --given.level) {
    given.entries = levels + offsets[given.level];
    given.parents = given.picked;
    given.picked = levels + given.level % 2 * pick_bytes;
    const bool is_top = given.level + 1 == sizes.size();
    pick(queue, picking, given, rows, is_top ? sizes.back() : job.k * fan, order.measure_bytes());
  }
  if (sorts) {
    const call next =
        settings.length ? queue.step().length_from(span_at(carried.result())) : queue.step();
    queue.follow(*run_sort(next, {items, indices, job.options.order, {}, job.k}));
  }
  return finish_top_k(queue, carried, job);
}

constexpr std::uint64_t sample_k = 50;

top_k_job sample_top_k(const sample_arrays& a) {
  const span indices(a.other_output.memory(), type_of<cl_uint>());
  const std::uint64_t k = std::min(sample_k, a.input.size() / sizeof(cl_uint));
  return {a.input, k, a.output, indices, {sample_ordering(a.input.item_type())}};
}

}  // namespace

extern const algorithm top_k_record{
    "top_k",
    "lpk_minima",
    true,
    true,
    [](const sample_arrays& a) {
      const top_k_job job = sample_top_k(a);
      return top_k_recipe(job, {job.options.order, a.input.item_type()}, {}, top_k_kernel::minima);
    },
    [](const call& on, const sample_arrays& a) { return pending(run_top_k(on, sample_top_k(a))); },
    [](const sample_items& items) {
      const std::vector<std::uint32_t> order = sample_argsort(items);
      return step_through(items, [&](auto& item, size_t k, auto write) {
        if (k < std::min<size_t>(sample_k, items.size / sizeof(cl_uint)))
          write(item.at(items.input, order[k]));
      });
    }};

}  // namespace detail

selection top_k(const call& on, const span& input, std::uint64_t k, const span& items,
                const span& indices, const top_k_options& options) {
  return selection(detail::run_top_k(on, {input, k, items, indices, options}));
}

selection kth_item(const call& on, const span& input, std::uint64_t k, const span& items,
                   const span& indices, const ordering& order, std::uint64_t row) {
  const detail::top_k_job job{input, k + 1, items, indices, {order, false, row}, true};
  if (k >= job.row())
    throw error("there is no item at index " + std::to_string(k) + " among " +
                std::to_string(job.row()));
  return selection(detail::run_top_k(on, job));
}

}  // namespace lanepack
