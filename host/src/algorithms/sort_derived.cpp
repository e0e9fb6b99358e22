// What is made of a sort and another step.
#include <limits>

#include "algorithms/checks.hpp"
#include "algorithms/select_pass.hpp"
#include "algorithms/sort.hpp"
#include "algorithms/take.hpp"
#include "types/type_facts.hpp"

namespace lanepack {

pending argsort(const call& on, const span& input, const span& indices, const ordering& order) {
  using detail::scratch;
  const detail::call_settings& settings = on.detail_settings();
  const std::uint64_t size = input.size();
  const type& item = input.item_type();
  detail::require_wide_integers(indices, "indices",
                                size == 0 ? 0 : settings.first_index + size - 1);
  const span output = detail::output_for(size, indices, "the output for indices");
  detail::footprint touched(settings, nullptr);
  touched.add_fixed(input, "the input");
  touched.add_output(output, "the indices");
  detail::ordinal(order, item).add_tables(touched);
  touched.check();

  // Long indices are sorted as short ones if they fit, and their own memory then holds a copy of
  // the keys.
  const bool widens =
      indices.item_type().size() == 8 && size <= std::numeric_limits<cl_uint>::max();
  const type& index = widens ? type_of<cl_uint>() : indices.item_type();
  const auto numbered = [&](const char* text, std::uint64_t first) {
    return expression(text).with("first", cl_ulong{first});
  };
  detail::commands queue(on);
  const detail::carries carried(queue, touched);
  detail::sorted_column keys(column{input, queue.temporary(scratch::first_copy, item, size)});
  detail::sorted_column places(
      column{span::generated(index, size, numbered("i + first", widens ? 0 : settings.first_index)),
             widens ? queue.temporary(scratch::third_copy, index, size) : output});
  keys.spare = widens && item.size() <= 8 ? span(output.memory(), item, output.byte_offset(), size)
                                          : queue.temporary(scratch::fourth_copy, item, size);
  places.spare = queue.temporary(scratch::second_copy, index, size);
  const auto sorted = detail::run_sort(carried.with_length(queue.step()), {keys, places, order});
  queue.follow(*sorted);
  queue.report(*sorted);
  if (widens) {
    const span wide =
        places.output.transformed(output.item_type(), numbered("x + first", settings.first_index));
    queue.follow(*detail::run_copy(carried.with_length(queue.step()), wide, output));
  }
  return pending(queue.finish());
}

selection sorted_unique(const call& on, const span& input, const span& items, const span& counts) {
  const detail::call_settings& settings = on.detail_settings();
  detail::require_wide_integers(counts, "counts", input.size());
  const span sorted = detail::output_for(input.size(), items);
  detail::footprint touched(settings, &type_of<cl_ulong>());
  touched.add_input(input, "the input");
  touched.add_output(sorted, "the output");
  touched.add_output(counts, "the counts", 1);
  touched.check();

  detail::commands queue(on);
  const detail::carries carried(queue, touched);
  queue.follow(*detail::run_sort(carried.with_length(queue.step()),
                                 {column{input, sorted}, {}, ordering::ascending()}));
  const call next = carried.with_length(queue.step());
  const char* equal =
      detail::facts_of(input.item_type()).is_integer() ? "a == b" : "a == b || (a != a && b != b)";
  const auto encoded = detail::run_length_encoding(
      settings.result ? next.result_to(*settings.result) : next, sorted, sorted, counts, equal);
  queue.follow(*encoded);
  queue.report(*encoded);
  return selection(queue.finish());
}

}  // namespace lanepack
