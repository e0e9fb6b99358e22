#include "algorithms/take.hpp"

#include <algorithm>
#include <numeric>

#include "algorithms/checks.hpp"
#include "algorithms/launches.hpp"
#include "algorithms/record.hpp"
#include "take/parameters.h"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(take);

struct take_job {
  span input;
  span indices;
  span output;
  take_options options;
};

recipe take_recipe(const take_job& job, const footprint& touched) {
  workload work{"take", job.output.size()};
  work.widest_item = loaded_size(job.input);
  work.loaded_bytes = work.widest_item + sizeof(cl_ulong);  // An item, and its address.
  recipe made("take/take.cl", "take/take.cl", work);
  made.set("TAKES_ROWS", job.options.row != 1 || job.options.blocks != 1);
  made.set("WRAPS", job.options.mode == index_mode::wrap);
  made.set("CLIPS", job.options.mode == index_mode::clip);
  made.add_source("input", job.input, touched.alignment(job.input), false,
                  touched.alignment(job.output));
  made.add_source("offset", job.indices, touched.alignment(job.indices), true);
  return made;
}

/// Checks the sizes, and moves rows in as wide words as they are made of.
take_job checked(const span& input, const span& indices, const span& output, take_options options) {
  require_same_type(input, output);
  require_integers(indices, "indices");
  const std::uint64_t blocks = options.blocks;
  if (options.row == 0 || blocks == 0 || input.size() % blocks != 0 ||
      input.size() / blocks % options.row != 0) {
    throw error(std::to_string(input.size()) + " items are not " + std::to_string(blocks) +
                " blocks of rows of " + std::to_string(options.row));
  }
  if (indices.size() == 0) return {input, indices, output.first(0), {options.mode}};
  if (input.size() == 0) throw invalid_data("an index is out of range: the input is empty");
  const std::uint64_t each = blocks * options.row;
  const std::uint64_t needed =
      indices.size() > outcome::unlimited / each ? outcome::unlimited : indices.size() * each;
  const span target = output_for(needed, output);
  if (input.detail_computation() != nullptr) return {input, indices, target, options};
  const std::uint64_t unit =
      std::gcd(options.row, 16 / std::gcd<std::uint64_t>(16, input.item_type().size()));
  options.row /= unit;
  return {in_units(input, unit), indices, in_units(target, unit), options};
}

span shuffled_indices(std::uint64_t size) {
  const auto index = expression("(i ^ 85) < size ? i ^ 85 : i").with("size", cl_ulong{size});
  return span::generated(type_of<cl_ulong>(), size, index);
}

}  // namespace

span in_units(const span& items, std::uint64_t items_each) {
  if (items_each == 1) return items;
  require_stored(items, "the output");
  const type unit("unit", items_each * items.item_type().size(), {});
  return {items.memory(), unit, items.byte_offset(), items.size() / items_each};
}

std::shared_ptr<const outcome> run_take(const call& on, const span& input, const span& indices,
                                        const span& output, const take_options& options) {
  const take_job job = checked(input, indices, output, options);
  const call_settings& settings = on.detail_settings();
  footprint touched(settings, nullptr);
  touched.add_sampled(job.input, "the input");
  touched.add_fixed(job.indices, "the indices");
  touched.add_output(job.output, "the output");
  touched.check();
  const ready_program built = touched.prepare(take_recipe(job, touched));

  commands queue(on);
  const carries carried(queue, touched);
  const std::uint64_t each = job.options.blocks * job.options.row;
  take_arguments given;
  given.input = job.input;
  given.indices = job.indices;
  given.blocks = job.options.blocks;
  given.extent = job.input.size() / each;
  given.row = job.options.row;
  if (options.mode == index_mode::raise) given.fault = queue.watch("an index is out of range");
  launches launch(queue, carried, built, {indices.size(), carried.length(), each});
  while (launch.next()) {
    given.output = launch.part_of(job.output);
    launch.run("lpk_take", launch.tiles(), given);
  }
  return queue.finish();
}

std::shared_ptr<const outcome> run_copy(const call& on, const span& items, const span& output) {
  const span in_order = span::generated(type_of<cl_ulong>(), items.size(), "i");
  return run_take(on, items, in_order, output, {index_mode::clip});
}

extern const algorithm take_record{
    "take",
    "lpk_take",
    false,
    false,
    [](const sample_arrays& a) {
      return take_recipe({a.input, shuffled_indices(0), a.output, {}}, {});
    },
    [](const call& on, const sample_arrays& a) {
      return take(on, a.input, shuffled_indices(a.input.size()), a.output);
    },
    [](const sample_items& items) {
      return step_through(items, [&](auto& item, size_t k, auto write) {
        if (k != items.size) write(item.at(items.input, (k ^ 85) < items.size ? k ^ 85 : k));
      });
    }};

}  // namespace detail

pending take(const call& on, const span& input, const span& indices, const span& output,
             const take_options& options) {
  return pending(detail::run_take(on, input, indices, output, options));
}

}  // namespace lanepack
