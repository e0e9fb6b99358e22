// See cl_kernels/repeat/job.h.
#include "lanepack/repeat.hpp"

#include "algorithms/checks.hpp"
#include "algorithms/launches.hpp"
#include "algorithms/record.hpp"
#include "algorithms/scan.hpp"
#include "numbers/rounding.hpp"
#include "repeat/parameters.h"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(repeat);

recipe repeat_recipe(const span& input, const span& output, const footprint& touched) {
  workload work{"repeat", output.size()};
  work.widest_item = work.loaded_bytes = work.staged_bytes = loaded_size(input);
  work.heads_in_a_word = true;
  recipe made("repeat/repeat.cl", "repeat/cpu.cl", work);
  made.add_source("input", input, touched.alignment(input), false, touched.alignment(output));
  made.add_source("offset", span_of<cl_ulong>(nullptr), 0, true);
  return made;
}

/// A sum that stays at all ones from a negative count on, and so never falls.
const operation& sum_of_counts() {
  static const auto* const sum =
      new operation(operation(expression::verbatim("a + b < a ? ULONG_MAX : a + b"))
                        .commutative()
                        .of(expression::verbatim("x < 0 ? ULONG_MAX : (ulong)x")));
  return *sum;
}

/// The first quarter of the input, each from 0 to 7 times, which fills less than the output.
constexpr size_t sample_share = 4;

}  // namespace

extern const algorithm repeat_record{
    "repeat",
    "lpk_repeat",
    false,
    true,
    [](const sample_arrays& a) { return repeat_recipe(a.input, a.output, {}); },
    [](const call& on, const sample_arrays& a) -> pending {
      const span items = a.input.first(a.input.size() / sample_share);
      return repeat(on, items, items.transformed(type_of<cl_uchar>(), "(i * 5) % 8"), a.output);
    },
    [](const sample_items& items) {
      return step_through(items, [&](auto& item, size_t k, auto write) {
        for (size_t copy = 0; k < items.size / sample_share && copy < k * 5 % 8; ++copy)
          write(item.at(items.input, k));
      });
    }};

}  // namespace detail

selection repeat(const call& on, const span& input, const span& counts, const span& output) {
  detail::require_same_type(input, output);
  detail::require_same_size(input, "items", counts, "counts");
  detail::require_integers(counts, "counts");
  const detail::call_settings& settings = on.detail_settings();
  detail::footprint touched(settings, &type_of<cl_ulong>());
  touched.add_fixed(input, "the input");
  touched.add_fixed(counts, "the counts");
  touched.add_output(output, "the output");
  touched.check();
  const detail::ready_program built =
      touched.prepare(detail::repeat_recipe(input, output, touched));

  detail::commands queue(on);
  const detail::carries carried(queue, touched);
  const span offsets =
      queue.temporary(detail::scratch::temporary, type_of<cl_ulong>(), input.size() + 1);
  const span total = detail::span_at(carried.spare());
  queue.fill(offsets, 0, sizeof(cl_ulong));
  queue.follow(*detail::run_scan(carried.with_length(queue.step()).result_to(total),
                                 {{counts, detail::sum_of_counts(), cl_ulong{0}, false},
                                  offsets.subspan(1),
                                  false,
                                  nullptr,
                                  true}));

  detail::repeat_arguments given;
  given.input = input;
  given.offsets = offsets;
  given.items = input.size();
  given.counted = carried.length();
  given.total = total;
  given.fault = queue.watch("a count is negative, or the counts add up to more than 64 bits hold");
  detail::launches launch(queue, carried, built, {output.size(), total});
  while (launch.next()) {
    given.output = launch.part_of(output);
    given.bounds =
        queue.temporary(detail::scratch::per_tile, type_of<cl_ulong>(), launch.tiles() + 1);
    launch.run("lpk_survey", launch.groups_for(launch.tiles() / built.shape.work_group + 1), given);
    launch.run("lpk_repeat", launch.groups(), given);
  }
  queue.result().kept_capacity = output.size();
  queue.read_result(total, type_of<cl_ulong>());
  return selection(queue.finish());
}

}  // namespace lanepack
