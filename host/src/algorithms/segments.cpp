// See cl_kernels/segments/job.h. Segments that are given by their heads go to by_key.cpp.
#include "lanepack/segments.hpp"

#include <algorithm>

#include "algorithms/record.hpp"
#include "algorithms/segmented.hpp"
#include "segments/parameters.h"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(segments);

/// `offsets` is null for segments of one length.
recipe segments_recipe(const segmented_fold& fold, const span* offsets, const footprint& touched) {
  workload work = fold.work("segments");
  work.vector_staged_bytes = 1;
  recipe made("segments/segments.cl", "segments/cpu.cl", work);
  made.set("REDUCES", fold.reduces());
  made.set("HAS_OFFSETS", offsets != nullptr);
  if (offsets != nullptr) made.add_source("offset", *offsets, touched.alignment(*offsets), true);
  fold.items.add_to(made, touched, fold.output);
  return made;
}

std::shared_ptr<const outcome> run_segments(const call& on, segmented_fold fold,
                                            const segments& parts) {
  const span& input = fold.items.input;
  if (const auto* heads = std::get_if<filter>(&parts.detail_edges()))
    return run_by_key(on, {fold, judge::by_filter(*heads, &input)});
  const auto* offsets = std::get_if<span>(&parts.detail_edges());
  segments_arguments given;
  if (offsets != nullptr) {
    given.offsets = *offsets;
    given.segments = offsets->size() - 1;
  } else {
    given.length = std::min(std::get<std::uint64_t>(parts.detail_edges()), input.size() + 1);
    given.segments = divide_up(input.size(), given.length);
  }
  if (fold.reduces()) fold.output = room_for(given.segments, fold.output);

  const call_settings& settings = on.detail_settings();
  footprint touched(settings, fold.result_type());
  if (offsets != nullptr) touched.add_fixed(*offsets, "the offsets");
  fold.reduces() ? touched.add_fixed(input, "the input") : touched.add_input(input, "the input");
  touched.add_output(fold.output, "the output");
  fold.items.add_tables(touched);
  touched.check();
  const ready_program built =
      settings.owner.detail_state().prepare(segments_recipe(fold, offsets, touched));

  commands queue(on);
  const carries carried(queue, touched, fold.carry_bytes());
  if (offsets != nullptr) given.fault = queue.watch(bad_offsets);
  const tiled_input tiled = fold.tiled(touched);
  launches launch(queue, carried, built, {input.size(), carried.length()}, {&tiled});
  while (launch.next()) {
    fold.pass_to(given, launch, tiled);
    if (offsets != nullptr) {
      given.bounds = queue.temporary(scratch::per_tile, type_of<cl_ulong>(), launch.tiles() + 1);
      const std::uint64_t pieces = std::max(launch.tiles(), given.segments / built.shape.run);
      launch.run("lpk_survey", launch.groups_for(pieces / built.shape.work_group + 1), given);
    }
    launch.run("lpk_segments", launch.groups(), given);
  }
  if (fold.reduces()) queue.read_result(carried.result(), type_of<cl_ulong>());
  return queue.finish();
}

constexpr size_t sample_length = 50;

span sample_offsets(std::uint64_t size) {
  const auto offset = expression("min(i * length, size)")
                          .with("length", cl_ulong{sample_length})
                          .with("size", cl_ulong{size});
  return span::generated(type_of<cl_ulong>(), divide_up(size, sample_length) + 1, offset);
}

}  // namespace

extern const algorithm segments_record{
    "segments",
    "segmented_reduce",
    false,
    true,
    [](const sample_arrays& a) {
      const span offsets = sample_offsets(0);
      return segments_recipe(
          {segmented_fold::kind::reduce, a.input, a.output, operation::plus(), nullptr}, &offsets,
          {});
    },
    [](const call& on, const sample_arrays& a) -> pending {
      return segmented_reduce(on, a.input, segments::by_offsets(sample_offsets(a.input.size())),
                              a.output);
    },
    [](const sample_items& items) {
      return step_through(items, [&](auto& total, size_t k, auto write) {
        if (k != 0 && (k == items.size || k % sample_length == 0)) write(std::exchange(total, {}));
        if (k != items.size) total.add(total.at(items.input, k));
      });
    }};

}  // namespace detail

using fold_kind = detail::segmented_fold::kind;

segments segments::by_offsets(const span& offsets) {
  detail::require_offsets(offsets);
  return segments(offsets);
}

segments segments::of_length(std::uint64_t length) {
  if (length == 0) throw error("segments of one length have at least 1 item");
  return segments(length);
}

selection segmented_reduce(const call& on, const span& input, const segments& parts,
                           const span& output, const operation& op) {
  return selection(
      detail::run_segments(on, {fold_kind::reduce, input, output, op, nullptr}, parts));
}

selection segmented_reduce(const call& on, const span& input, const segments& parts,
                           const span& output, const value& initial, const operation& op) {
  return selection(
      detail::run_segments(on, {fold_kind::reduce, input, output, op, &initial}, parts));
}

pending segmented_inclusive_scan(const call& on, const span& input, const segments& parts,
                                 const span& output, const operation& op) {
  return pending(
      detail::run_segments(on, {fold_kind::inclusive_scan, input, output, op, nullptr}, parts));
}

pending segmented_exclusive_scan(const call& on, const span& input, const segments& parts,
                                 const span& output, const value& initial, const operation& op) {
  return pending(
      detail::run_segments(on, {fold_kind::exclusive_scan, input, output, op, &initial}, parts));
}

pending segmented_exclusive_scan(const call& on, const span& input, const segments& parts,
                                 const span& output, const operation& op) {
  return segmented_exclusive_scan(on, input, parts, output,
                                  detail::folding::identity_for(output, op), op);
}

}  // namespace lanepack
