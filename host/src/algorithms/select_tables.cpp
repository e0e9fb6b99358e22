// Selections of more than one item at a time: columns, rows and segments. Each is a few steps, of
// which only the first reads the filter.
#include <algorithm>

#include "algorithms/checks.hpp"
#include "algorithms/scan.hpp"
#include "algorithms/select_pass.hpp"
#include "algorithms/take.hpp"
#include "device/quirks.hpp"
#include "memory/spare_copies.hpp"
#include "numbers/rounding.hpp"
#include "segments/parameters.h"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(rebase);

/// Rows up to this long are moved as single items.
constexpr std::uint64_t widest_packed_row = 64;

/// Room for a bit for each of `size` items, and at least one bit more, as whole ulongs.
span bit_words(commands& queue, std::uint64_t size) {
  return queue.temporary(scratch::temporary, type_of<cl_ulong>(), size / 64 + 1);
}

span as_bytes(const span& words) {
  return {words.memory(), type_of<cl_uchar>(), 0, words.size_bytes()};
}

recipe rebase_recipe(const column& offsets, const footprint& touched) {
  workload work{"rebase", offsets.input.size()};
  work.widest_item = work.loaded_bytes = sizeof(cl_ulong);
  recipe made("segments/rebase.cl", "segments/rebase.cl", work);
  made.add_source("offset", offsets.input, touched.alignment(offsets.input), true);
  made.add_type("output", offsets.output.item_type(), touched.alignment(offsets.output), true);
  return made;
}

}  // namespace
}  // namespace detail

using detail::select_pass;

selection copy_if(const call& on, const std::vector<column>& columns, const filter& keep) {
  const auto counting = select_pass::by_filter(keep, nullptr);
  std::vector<select_pass> passes;
  for (const column& c : columns) {
    passes.push_back(select_pass::by_filter(keep, &c.input));
    passes.back().copy(c.input, c.output);
  }
  if (passes.empty()) passes.push_back(counting);
  if (passes.size() == 1 || counting.marks.how == detail::flag_op::kind::bitmask)
    return selection(detail::run_select(on, passes));

  // The first pass reads the filter, so it is not one that writes over that.
  cl_context context = on.detail_settings().owner.context();
  const auto stencil = detail::locate(detail::stored_part(counting.marks.keys), context,
                                      detail::access::read, "the filter");
  std::stable_partition(passes.begin(), passes.end(), [&](const select_pass& pass) {
    return !detail::locate(*pass.kept, context, detail::access::write, "the output")
                .overlaps(stencil);
  });

  detail::commands queue(on);
  const span bits = detail::as_bytes(detail::bit_words(queue, counting.marks.size));
  passes[0].bits = bits;
  for (select_pass& pass : passes) {
    pass.own_bits = true;
    if (pass.bits) continue;
    pass.marks = detail::flag_op::by_filter(filter::bitmask(bits, counting.marks.size), nullptr);
    pass.packed = select_pass::packed_kind::value;
  }
  auto selected = detail::run_select(on, passes);
  // This only holds the bits until the selection has done with them.
  queue.follow(*selected);
  queue.finish();
  return selection(std::move(selected));
}

selection copy_rows_if(const call& on, const span& input, const span& output, std::uint64_t row,
                       const filter& keep) {
  detail::require_same_type(input, output);
  const auto counting = select_pass::by_filter(keep, nullptr);
  const std::uint64_t rows = counting.marks.size;
  if (row == 0 || input.size() % row != 0 || input.size() / row != rows) {
    throw error("the filter is for " + std::to_string(rows) + " rows of " + std::to_string(row) +
                " items, and the input has " + std::to_string(input.size()) + " items");
  }
  const std::uint64_t capacity = std::min(output.size() / row, rows);
  if (row <= detail::widest_packed_row / input.item_type().size() && !input.detail_computation())
    return copy_if(on, detail::in_units(input, row),
                   detail::in_units(output.first(capacity * row), row), keep);

  const detail::call_settings& settings = on.detail_settings();
  const span target = output.first(capacity * row);
  detail::spare_copies spares(settings.owner, target);
  const span source = spares.out_of_the_way(input);
  detail::footprint touched(settings, &type_of<cl_ulong>());
  touched.add_sampled(source, "the input");
  counting.marks.add_to(touched, "the filter");
  touched.add_output(target, "the output", 1);
  touched.check();
  if (!spares.copies().empty()) touched.expect_overwriting();

  detail::commands queue(on);
  const detail::carries carried(queue, touched);
  for (const auto& [from, to] : spares.copies()) queue.copy(from, to, from.size_bytes());
  const span indices = queue.temporary(detail::scratch::temporary, type_of<cl_ulong>(), capacity);
  const span count = detail::span_at(carried.spare());
  auto numbering = counting;
  numbering.number(select_pass::store_kind::index, indices, rows);
  const auto numbered =
      detail::run_select(carried.with_length(queue.step()).result_to(count), {numbering});
  queue.follow(*numbered);
  queue.report(*numbered);
  // Indices count from the call's first index.
  const span from_zero = indices.transformed(
      type_of<cl_ulong>(), expression("x - first").with("first", cl_ulong{settings.first_index}));
  queue.follow(*detail::run_take(queue.step().length_from(count), source, from_zero, target,
                                 {index_mode::clip, row}));
  if (settings.result) queue.copy(count, settings.result, sizeof(cl_ulong));
  queue.read_result(count, type_of<cl_ulong>());
  return selection(queue.finish());
}

selection segmented_copy_if(const call& on, const column& items, const column& offsets,
                            const filter& keep) {
  const std::uint64_t size = items.input.size();
  detail::require_offsets(offsets.input);
  detail::require_wide_integers(offsets.output, "new offsets", size);
  const span new_offsets =
      detail::output_for(offsets.input.size(), offsets.output, "the output for offsets");
  auto pass = select_pass::by_filter(keep, &items.input);
  pass.copy(items.input, items.output);
  pass.within = offsets.input;
  pass.own_bits = true;

  const detail::call_settings& settings = on.detail_settings();
  detail::footprint touched(settings, &type_of<cl_ulong>());
  touched.expect_gaps();
  touched.add_input(detail::stored_part(items.input), "the input");
  touched.add_input(detail::stored_part(pass.marks.keys), "the keys, flags or stencil");
  touched.add_output(items.output, "the output");
  touched.add_input(offsets.input, "the offsets", 1);
  touched.add_output(new_offsets, "the output for offsets", 1);
  touched.check();
  const detail::ready_program built =
      touched.prepare(detail::rebase_recipe({offsets.input, new_offsets}, touched));

  detail::commands queue(on);
  const detail::carries carried(queue, touched);
  const span words = detail::bit_words(queue, size);
  const span ranks =
      queue.temporary(detail::scratch::other_temporary, words.item_type(), words.size());
  pass.bits = detail::as_bytes(words);

  detail::rebase_arguments given;
  given.words = words;
  given.ranks = ranks;
  given.items = size;
  given.length = carried.length();
  if (given.length.memory == nullptr &&
      detail::loads_in_branches_not_taken(queue.engine().described)) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&size);
    given.length = queue.upload(detail::scratch::per_tile, {bytes, bytes + sizeof size});
  }
  given.fault = queue.watch(detail::bad_offsets);
  const auto visit_offsets = [&](detail::overlap overwritten) {
    const detail::tiled_input tiled{offsets.input, overwritten, detail::overlap::none, true};
    detail::launches launch(queue, carried, built, {offsets.input.size(), {}}, {&tiled});
    while (launch.next()) {
      given.offsets = launch.part_of(tiled, detail::scratch::staged_keys);
      given.output = launch.part_of(new_offsets);
      launch.run("lpk_rebase", launch.tiles(), given);
    }
  };
  // In place, the offsets are checked before anything is written. Otherwise that is done last.
  given.checks = 1;
  if (touched.is_in_place()) {
    visit_offsets(detail::overlap::none);
    given.checks = 0;
  }

  const call first = carried.with_length(queue.step());
  const auto selected =
      detail::run_select(settings.result ? first.result_to(*settings.result) : first, {pass});
  queue.follow(*selected);
  queue.follow(*detail::run_scan(
      queue.step(),
      {{words, operation::plus().of("popcount(x)"), cl_ulong{0}, true}, ranks, true}));
  given.writes = 1;
  visit_offsets(touched.overlap_of(offsets.input, 1));
  queue.report(*selected);
  return selection(queue.finish());
}

}  // namespace lanepack
