// See cl_kernels/axis/job.h.
#include <algorithm>

#include "algorithms/checks.hpp"
#include "algorithms/launches.hpp"
#include "algorithms/reduce.hpp"
#include "axis/parameters.h"
#include "lanepack/reduce.hpp"
#include "numbers/rounding.hpp"

namespace lanepack {
namespace detail {
namespace {

LP_DECLARE_ARGUMENTS(axis);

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

/// The rows of a part. More would leave some of the device idle, or round a float sum too often.
std::uint64_t rows_each(const plan& shape, const description& device, std::uint64_t entries,
                        const axis& along) {
  std::uint64_t rows = 32;  // Lanes whose columns are apart find their next rows in a cache.
  if (shape.is_vector()) {
    const std::uint64_t width = std::min(along.step, shape.tile());
    rows = along.step == 1 ? 65536 : std::clamp<std::uint64_t>((1 << 18) / width, 64, 1024);
  } else if (along.step >= 32) {
    const std::uint64_t lanes = device.compute_units * shape.groups_per_unit * shape.work_group;
    rows = std::clamp<std::uint64_t>(entries / lanes, 32, 256);
  }
  return divide_up(along.length, std::max<std::uint64_t>(along.length / rows, 1));
}

pending run_along(const call& on, const reduce_job& job, axis along, const span& room) {
  const span& input = job.items.input;
  const std::uint64_t lines = lines_in(input, along);
  const span output = output_for(lines, room);
  footprint touched(on.detail_settings(), nullptr);
  touched.add_fixed(input, "the input");
  touched.add_output(output, "the output");
  job.items.add_tables(touched);
  touched.check();
  workload work{"axis", input.size()};
  work.widest_item = work.loaded_bytes = job.items.widest_item();
  recipe made("axis/axis.cl", "axis/cpu.cl", work);
  job.add_to(made, touched, job.order ? std::nullopt : std::optional(output));
  made.add_type("offset", job.order ? output.item_type() : type_of<cl_uchar>(),
                touched.alignment(output), true);
  const ready_program built = touched.prepare(made);

  commands queue(on);
  const carries carried(queue, touched);
  axis_arguments given;
  given.input = input;
  (job.order ? given.indices : given.output) = output;
  given.initial = &job.items.initial;
  given.seeded = job.items.seeded;
  given.block = lines == 0 ? 1 : along.length * along.step;
  given.step = along.step;
  launches launch(queue, carried, built,
                  extent::unbroken(lines / along.step, carried.length(), given.block));
  launch.next();
  for (unsigned pass = 0; pass == 0 || along.length > 1; ++pass) {
    given.length = along.length;
    given.each = rows_each(built.shape, queue.engine().described, lines * along.length, along);
    given.parts = along.length = divide_up(along.length, given.each);
    const std::uint64_t totals = lines * given.parts;
    const scratch::part turn = pass % 2 == 0 ? scratch::first_copy : scratch::second_copy;
    given.earlier = given.totals;
    given.totals = {};
    if (given.parts > 1) given.totals = {queue.reserve(turn, totals * job.items.total_bytes()), 0};
    const std::uint64_t pieces = built.shape.is_vector()
                                     ? lines * given.length / 32768
                                     : divide_up(totals, built.shape.work_group);
    launch.run("lpk_along", launch.groups_for(pieces), given);
  }
  return pending(queue.finish());
}

pending find_along(const call& on, const reduce_job& job, const axis& along, const span& indices) {
  require_wide_integers(indices, "indices", std::max<std::uint64_t>(along.length, 1) - 1);
  return run_along(on, job, along, indices);
}

}  // namespace
}  // namespace detail

pending reduce_along(const call& on, const span& input, const axis& along, const span& output,
                     const operation& op) {
  return detail::run_along(on, {detail::folding::unseeded(input, op, output.item_type())}, along,
                           output);
}

pending reduce_along(const call& on, const span& input, const axis& along, const span& output,
                     const value& initial, const operation& op) {
  return detail::run_along(on, {detail::folding::seeded_for(output, input, op, initial)}, along,
                           output);
}

pending arg_min_along(const call& on, const span& input, const axis& along, const span& indices) {
  return detail::find_along(on, detail::reduce_job::least(input), along, indices);
}

pending arg_max_along(const call& on, const span& input, const axis& along, const span& indices) {
  return detail::find_along(on, detail::reduce_job::greatest(input), along, indices);
}

}  // namespace lanepack
