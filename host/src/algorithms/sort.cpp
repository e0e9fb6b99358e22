#include "algorithms/sort.hpp"

#include <algorithm>
#include <numeric>

#include "algorithms/checks.hpp"
#include "algorithms/sort_method.hpp"
#include "algorithms/take.hpp"

namespace lanepack {
namespace detail {
namespace {

/// Rows from this long on fill a device by themselves, and are sorted one after another.
constexpr std::uint64_t long_row = 1 << 20;

/// Adds a column, as the footprint's `pass`. Returns whether its passes will read its output.
bool add_column(footprint& touched, sorted_column& items, size_t pass) {
  const bool keys = pass == 0;
  require_same_type(items.input, items.output);
  items.output =
      output_for(items.input.size(), items.output, keys ? "the output" : "the output for values");
  touched.add_input(items.input, keys ? "the input" : "the values", pass);
  touched.add_output(items.output, keys ? "the output" : "the output for values", pass);
  touched.require_readable(items.output, keys ? "the output" : "the output for values");
  if (items.spare) touched.require_readable(*items.spare, "the output for indices");
  if (items.spare) touched.add_output(*items.spare, "the indices", pass);
  const bool computed = items.input.detail_computation() != nullptr;
  const overlap lies = touched.overlap_of(items.input, pass);
  if (lies > (computed ? overlap::none : overlap::exact))
    throw error(
        "a sort's output overlaps its input; it is either the input itself, or apart from it");
  return computed || lies == overlap::exact;
}

void sort_row_by_row(commands& queue, const sort_job& job) {
  const std::uint64_t size = job.keys.input.size();
  for (std::uint64_t first = 0; first < size; first += job.length) {
    const auto row_of = [&](const column& items) {
      const std::uint64_t count = std::min(job.length, size - first);
      return column{items.input.subspan(first, count), items.output.subspan(first, count)};
    };
    sort_job row{row_of(job.keys), {}, job.order};
    if (job.values) row.values = row_of(*job.values);
    const auto sorted = run_sort(queue.step(), row);
    queue.follow(*sorted);
    queue.report(*sorted);
  }
}

sort_job in_segments(sort_job job, const segments& parts) {
  if (const auto* offsets = std::get_if<span>(&parts.detail_edges())) {
    job.offsets = *offsets;
  } else if (const auto* length = std::get_if<std::uint64_t>(&parts.detail_edges())) {
    job.length = *length;
  } else {
    throw error(
        "a sort takes segments by offsets or by a length; indices_if turns heads into offsets");
  }
  return job;
}

template <bool Paired>
sort_job sample_sort(const sample_arrays& a) {
  sort_job job{column{a.input, a.output}, {}, sample_ordering(a.input.item_type())};
  if (Paired) job.values = column{a.other_input, a.other_output};
  return job;
}

template <bool Paired>
constexpr algorithm sort_record_named(const char* name) {
  return {name,
          "lpk_radix",
          Paired,
          false,
          [](const sample_arrays& a) {
            const sort_job job = sample_sort<Paired>(a);
            return sort_recipe(job, {job.order, a.input.item_type()}, {}, sort_method::digits);
          },
          [](const call& on, const sample_arrays& a) {
            return pending(run_sort(on, sample_sort<Paired>(a)));
          },
          [](const sample_items& items) {
            const std::vector<std::uint32_t> order = sample_argsort(items);
            return step_through(items, [&](auto& item, size_t k, auto write) {
              if (k != items.size) write(item.at(items.input, order[k]));
            });
          }};
}

}  // namespace

std::shared_ptr<const outcome> run_sort(const call& on, sort_job job) {
  const call_settings& settings = on.detail_settings();
  engine_state& engine = settings.owner.detail_state();
  const ordinal order(job.order, job.keys.input.item_type());
  const std::uint64_t size = job.keys.input.size();
  footprint touched(settings, nullptr);
  bool overwrites = add_column(touched, job.keys, 0);
  if (job.values) {
    require_same_size(job.keys.input, "keys", job.values->input, "values");
    overwrites |= add_column(touched, *job.values, 1);
    if (touched.overlap_of(job.keys.input, 1) != overlap::none)
      throw error("the output for values overlaps the keys; give each its own memory");
  }
  if (job.offsets) touched.add_fixed(*job.offsets, "the offsets");
  order.add_tables(touched);
  touched.check();

  const bool segmented = job.offsets || job.length < size;
  if (segmented && !job.offsets && job.length >= long_row && !settings.length &&
      !order.compares()) {
    commands queue(on);
    queue.protect(touched);
    sort_row_by_row(queue, job);
    return queue.finish();
  }
  const auto prepare = [&](sort_method way) {
    recipe made = sort_recipe(job, order, touched, way);
    if (way == sort_method::digits) fit_radix_to(engine, made);
    return touched.prepare(std::move(made));
  };
  const sort_method way = method_for(engine, job, order, segmented);
  const ready_program built = prepare(way);
  std::optional<ready_program> pieces;
  if (way == sort_method::digits && may_end_in_pieces(engine, built.shape, job, order))
    pieces.emplace(prepare(sort_method::pieces));

  commands queue(on);
  const carries carried(queue, touched, digit_bins * sizeof(cl_ulong));
  for (sorted_column* items : {&job.keys, job.values ? &*job.values : nullptr}) {
    if (items == nullptr || items->input.detail_computation() == nullptr) continue;
    queue.follow(*run_copy(carried.with_length(queue.step()), items->input, items->output));
    items->input = items->output;
  }
  (way == sort_method::merging ? sort_by_merging
   : way == sort_method::few   ? sort_few
   : way == sort_method::cores ? sort_on_cores
                               : sort_by_digits)(
      {job, order, built, queue, carried, overwrites, pieces ? &*pieces : nullptr});
  return queue.finish();
}

std::vector<std::uint32_t> sample_argsort(const sample_items& items) {
  std::vector<std::uint32_t> order(items.size);
  std::vector<std::uint32_t> next(items.size);
  std::iota(order.begin(), order.end(), 0);
  // By counting, 16 bits at a time: std::stable_sort would take much of the tuner's budget.
  for (size_t byte = 0; byte < (items.item_bytes == 16 ? 4 : items.item_bytes); byte += 2) {
    const auto digit_of = [&](size_t k) {
      const unsigned char* at = items.input + k * items.item_bytes + byte;
      return items.item_bytes == 1 ? at[0] : at[0] | at[1] << 8;
    };
    std::vector<std::uint32_t> firsts(1 << 16);
    for (size_t k = 0; k < items.size; ++k) ++firsts[digit_of(k)];
    std::exclusive_scan(firsts.begin(), firsts.end(), firsts.begin(), 0U);
    for (const std::uint32_t k : order) next[firsts[digit_of(k)]++] = k;
    order.swap(next);
  }
  return order;
}

extern const algorithm sort_record = sort_record_named<false>("sort");
extern const algorithm sort_by_key_record = sort_record_named<true>("sort_by_key");

}  // namespace detail

pending sort(const call& on, const span& input, const span& output, const ordering& order) {
  return pending(detail::run_sort(on, {column{input, output}, {}, order}));
}

pending sort_by_key(const call& on, const column& keys, const column& values,
                    const ordering& order) {
  return pending(detail::run_sort(on, {keys, values, order}));
}

pending segmented_sort(const call& on, const span& input, const segments& parts, const span& output,
                       const ordering& order) {
  return pending(
      detail::run_sort(on, detail::in_segments({column{input, output}, {}, order}, parts)));
}

pending segmented_sort_by_key(const call& on, const column& keys, const column& values,
                              const segments& parts, const ordering& order) {
  return pending(detail::run_sort(on, detail::in_segments({keys, values, order}, parts)));
}

}  // namespace lanepack
