// See cl_kernels/axis/job.h.
#include "lanepack/axis.hpp"

#include <algorithm>

#include "algorithms/checks.hpp"
#include "algorithms/launches.hpp"
#include "algorithms/reduce.hpp"
#include "axis/parameters.h"
#include "numbers/rounding.hpp"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(axis);

/// A core is not worth waking for fewer items.
constexpr std::uint64_t items_for_a_core = 32768;
/// One lane scans the totals of a line's parts.
constexpr std::uint64_t most_scanned_parts = 4096;

/// The lines that `input` has. Throws unless it is whole blocks.
std::uint64_t lines_in(const span& input, const axis& along) {
  if (along.length == 0 || along.step == 0)
    throw error("an axis has a length and a step of at least 1");
  if (input.size() % along.length != 0 || input.size() / along.length % along.step != 0) {
    throw error(std::to_string(input.size()) + " items are not blocks of " +
                std::to_string(along.length) + " rows of " + std::to_string(along.step));
  }
  return input.size() / along.length;
}

ready_program prepare_along(bool scans, const reduce_job& job, const span& output,
                            footprint& touched) {
  touched.add_output(output, "the output");
  job.items.add_tables(touched);
  touched.check();
  workload work{"axis", job.items.input.size()};
  work.widest_item = work.loaded_bytes = job.items.widest_item();
  const char* file = scans ? "axis/scan.cl" : "axis/reduce.cl";
  recipe made(file, file, work);
  made.set("MONOTONIC", scans);
  job.add_to(made, touched, job.order ? std::nullopt : std::optional(output));
  made.add_type("offset", job.order ? output.item_type() : type_of<cl_uchar>(),
                touched.alignment(output), true);
  return touched.prepare(made);
}

/// The passes of one call.
class axis_passes {
 public:
  axis_passes(const call& on, const footprint& touched, const ready_program& built,
              const folding& items, const axis& along)
      : lines_(items.input.size() / along.length),
        total_bytes_(items.total_bytes()),
        shape_(built.shape),
        queue_(on),
        carried_(queue_, touched),
        launch_(
            queue_, carried_, built,
            extent::unbroken(lines_ / along.step, carried_.length(), along.length * along.step)) {
    launch_.next();
    given.input = items.input;
    given.initial = &items.initial;
    given.seeded = items.seeded;
    given.block = lines_ == 0 ? 1 : along.length * along.step;
    given.step = along.step;
    given.width = std::min(along.step, shape_.tile());
  }

  axis_arguments given;

  /// The work-items that fill the device.
  std::uint64_t lanes() const {
    const std::uint64_t units = queue_.engine().described.compute_units;
    return shape_.is_vector() ? units : units * shape_.groups_per_unit * shape_.work_group;
  }

  /// Cuts lines of `length` into about that many parts, and makes room for their totals if several.
  void cut(std::uint64_t length, std::uint64_t parts, scratch::part room) {
    given.length = length;
    given.each = divide_up(length, std::max<std::uint64_t>(parts, 1));
    given.parts = divide_up(length, given.each);
    given.earlier = given.totals;
    given.totals = {};
    if (given.parts > 1)
      given.totals = {queue_.reserve(room, lines_ * given.parts * total_bytes_), 0};
  }

  void run(const char* kernel) {
    const std::uint64_t pieces = shape_.is_vector()
                                     ? lines_ * given.length / items_for_a_core
                                     : divide_up(lines_ * given.parts, shape_.work_group);
    launch_.run(kernel, launch_.groups_for(pieces), given);
  }

  pending finish() { return pending(queue_.finish()); }

 private:
  std::uint64_t lines_;
  size_t total_bytes_;
  const plan& shape_;
  commands queue_;
  carries carried_;
  launches launch_;
};

/// Of a reduction's part. More would leave some of the device idle, or round a float sum too often.
std::uint64_t rows_each(const plan& shape, const axis_passes& passes, std::uint64_t entries) {
  if (shape.is_vector() && passes.given.step == 1) return 65536;
  if (shape.is_vector()) return std::clamp<std::uint64_t>((1 << 18) / passes.given.width, 64, 1024);
  // Lanes whose columns are apart must find their next rows in a cache.
  return passes.given.step < 32 ? 32 : std::clamp<std::uint64_t>(entries / passes.lanes(), 32, 256);
}

pending reduce_lines(const call& on, const reduce_job& job, const axis& along, const span& room) {
  const std::uint64_t lines = lines_in(job.items.input, along);
  if (job.order) require_wide_integers(room, "indices", along.length - 1);
  const span output = output_for(lines, room);
  footprint touched(on.detail_settings(), nullptr);
  touched.add_fixed(job.items.input, "the input");
  const ready_program built = prepare_along(/*scans=*/false, job, output, touched);

  axis_passes passes(on, touched, built, job.items, along);
  (job.order ? passes.given.indices : passes.given.output) = output;
  std::uint64_t length = along.length;
  for (unsigned pass = 0; pass == 0 || length > 1; ++pass, length = passes.given.parts) {
    passes.cut(length, length / rows_each(built.shape, passes, lines * length),
               pass % 2 == 0 ? scratch::first_copy : scratch::second_copy);
    passes.run("lpk_reduce_along");
  }
  return passes.finish();
}

pending scan_lines(const call& on, const folding& items, const axis& along, const span& room,
                   bool exclusive) {
  const std::uint64_t lines = lines_in(items.input, along);
  const span output = output_for(items.input.size(), room);
  footprint touched(on.detail_settings(), nullptr);
  touched.add_input(items.input, "the input");
  const ready_program built = prepare_along(/*scans=*/true, {items}, output, touched);
  if (touched.overlap_of(items.input) > overlap::exact)
    throw error("the output overlaps the input; it is either the input itself, or apart from it");

  axis_passes passes(on, touched, built, items, along);
  axis_arguments& given = passes.given;
  given.output = output;
  given.exclusive = exclusive;
  const bool on_cores = built.shape.is_vector();
  // Narrower strips spare a CPU the parts, for which it would read the input twice.
  given.width = std::min(given.width, round_up(divide_up(along.step, passes.lanes()), 256));
  const std::uint64_t strips =
      on_cores ? lines / along.step * divide_up(along.step, given.width) : lines;
  // A lane of a GPU must not run for long, and reading twice pays only if it fills far more of
  // them.
  const std::uint64_t wanted =
      std::max(passes.lanes() / (on_cores ? 1 : 4) / std::max<std::uint64_t>(strips, 1),
               on_cores ? 0 : along.length / 4096);
  const std::uint64_t parts = std::min({wanted, along.length / 32, most_scanned_parts});
  passes.cut(along.length, parts, scratch::first_copy);
  if (given.parts > 1) {
    passes.run("lpk_total_parts");
    const axis_arguments in_parts = given;
    passes.cut(given.parts, 1, scratch::second_copy);
    passes.run("lpk_scan_parts");
    given = in_parts;
    given.earlier = given.totals;
  }
  passes.run("lpk_scan_along");
  return passes.finish();
}

}  // namespace
}  // namespace detail

using detail::folding;

pending reduce_along(const call& on, const span& input, const axis& along, const span& output,
                     const operation& op) {
  return detail::reduce_lines(on, {folding::unseeded(input, op, output.item_type())}, along,
                              output);
}

pending reduce_along(const call& on, const span& input, const axis& along, const span& output,
                     const value& initial, const operation& op) {
  return detail::reduce_lines(on, {folding::seeded_for(output, input, op, initial)}, along, output);
}

pending arg_min_along(const call& on, const span& input, const axis& along, const span& indices) {
  return detail::reduce_lines(on, detail::reduce_job::least(input), along, indices);
}

pending arg_max_along(const call& on, const span& input, const axis& along, const span& indices) {
  return detail::reduce_lines(on, detail::reduce_job::greatest(input), along, indices);
}

pending inclusive_scan_along(const call& on, const span& input, const axis& along,
                             const span& output, const operation& op) {
  return detail::scan_lines(on, folding::unseeded(input, op, output.item_type()), along, output,
                            false);
}

pending exclusive_scan_along(const call& on, const span& input, const axis& along,
                             const span& output, const value& initial, const operation& op) {
  return detail::scan_lines(on, folding::seeded_for(output, input, op, initial), along, output,
                            true);
}

pending exclusive_scan_along(const call& on, const span& input, const axis& along,
                             const span& output, const operation& op) {
  return exclusive_scan_along(on, input, along, output, folding::identity_for(output, op), op);
}

}  // namespace lanepack
