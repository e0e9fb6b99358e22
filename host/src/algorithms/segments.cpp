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
  workload work = fold.work(fold.reduces() ? "segmented_reduce" : "segmented_scan");
  recipe made(fold.reduces() ? "segments/reduce.cl" : "segments/scan.cl", "segments/cpu.cl", work);
  made.set("REDUCES", fold.reduces());
  made.set("MONOTONIC", !fold.reduces() && fold.items.needs_nesting());
  made.set("HAS_OFFSETS", offsets != nullptr);
  if (offsets != nullptr) made.add_source("offset", *offsets, touched.alignment(*offsets), true);
  fold.items.add_to(made, touched, fold.output);
  return made;
}

std::shared_ptr<const outcome> run_segments(const call& on, segmented_fold fold,
                                            const segments& parts) {
  const span& input = fold.items.input;
  if (const auto* heads = std::get_if<filter>(&parts.detail_edges()))
    return run_by_key(on, {fold, flag_op::by_filter(*heads, &input)});
  const auto* offsets = std::get_if<span>(&parts.detail_edges());
  segments_arguments given;
  if (offsets != nullptr) {
    given.offsets = *offsets;
    given.segments = offsets->size() - 1;
  } else {
    given.length = std::min(std::get<std::uint64_t>(parts.detail_edges()), input.size() + 1);
    given.segments = divide_up(input.size(), given.length);
  }
  if (fold.reduces()) fold.output = output_for(given.segments, fold.output);

  const call_settings& settings = on.detail_settings();
  footprint touched(settings, fold.result_type());
  if (offsets != nullptr) touched.add_fixed(*offsets, "the offsets");
  if (offsets != nullptr) touched.expect_gaps();
  fold.reduces() ? touched.add_fixed(input, "the input") : touched.add_input(input, "the input");
  touched.add_output(fold.output, "the output");
  fold.items.add_tables(touched);
  touched.check();
  const ready_program built = touched.prepare(segments_recipe(fold, offsets, touched));

  commands queue(on);
  const carries carried(queue, touched, fold.carry_bytes());
  if (offsets != nullptr) given.fault = queue.watch(bad_offsets);
  const tiled_input tiled = fold.tiled(touched);
  launches launch(queue, carried, built, {input.size(), carried.length()}, {&tiled});
  while (launch.next()) {
    fold.pass_to(given, launch, tiled);
    given.range_count = launch.groups_for(launch.tiles());
    const std::uint64_t range_bytes = given.range_count * built.source.work().total_bytes;
    given.ranges = {queue.reserve(scratch::temporary, 2 * range_bytes), 0};
    given.leads = given.ranges + range_bytes;
    if (offsets != nullptr) {
      given.bounds = queue.temporary(scratch::per_tile, type_of<cl_ulong>(), launch.tiles() + 1);
      const std::uint64_t pieces = std::max(launch.tiles(), given.segments / built.shape.run);
      launch.run("lpk_survey", launch.groups_for(pieces / built.shape.work_group + 1), given);
    }
    const bool in_ranges = fold.reduces() && !built.shape.is_vector();
    launch.run("lpk_segments", in_ranges ? given.range_count : launch.groups(), given);
    if (in_ranges)
      launch.run("lpk_join_ranges", divide_up(given.range_count, built.shape.work_group), given);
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

template <segmented_fold::kind What>
recipe sample_recipe(const sample_arrays& a) {
  const span offsets = sample_offsets(0);
  return segments_recipe({What, a.input, a.output, operation::plus(), nullptr}, &offsets, {});
}

template <segmented_fold::kind What>
pending run_sample(const call& on, const sample_arrays& a) {
  return pending(run_segments(on, {What, a.input, a.output, operation::plus(), nullptr},
                              segments::by_offsets(sample_offsets(a.input.size()))));
}

bool starts_sample_segment(const sample_items& /*items*/, size_t k) {
  return k % sample_length == 0;
}

}  // namespace

extern const algorithm segmented_reduce_record{
    "segmented_reduce",
    "lpk_segments",
    false,
    true,
    sample_recipe<segmented_fold::kind::reduce>,
    run_sample<segmented_fold::kind::reduce>,
    [](const sample_items& items) { return sample_sums(items, starts_sample_segment, true); }};

extern const algorithm segmented_scan_record{
    "segmented_scan",
    "lpk_segments",
    false,
    false,
    sample_recipe<segmented_fold::kind::inclusive_scan>,
    run_sample<segmented_fold::kind::inclusive_scan>,
    [](const sample_items& items) { return sample_sums(items, starts_sample_segment, false); }};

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
