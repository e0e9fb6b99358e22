#include "lanepack/partition.hpp"

#include "algorithms/checks.hpp"
#include "algorithms/select_pass.hpp"
#include "memory/spare_copies.hpp"

namespace lanepack {

using detail::select_pass;

selection partition_copy(const call& on, const span& input, const span& kept, const span& dropped,
                         const filter& keep) {
  detail::require_same_type(input, dropped);
  auto pass = select_pass::by_filter(keep, &input);
  pass.copy(input, kept);
  pass.dropped = dropped;
  return selection(detail::run_select(on, {pass}));
}

selection stable_partition(const call& on, const span& input, const span& output,
                           const filter& keep) {
  const span target = detail::output_for(input.size(), output);
  const engine& owner = on.detail_settings().owner;

  // Dropped items move forwards, over input not yet read, so what the output overlaps is copied.
  detail::spare_copies spares(owner, target);
  auto counting = select_pass::by_filter(keep, &input);
  const span items = spares.out_of_the_way(input);
  span& keys = counting.marks.keys;
  keys = keep.detail_settings().source ? spares.out_of_the_way(keys) : items;

  auto pass = counting;
  pass.copy(items, target);
  pass.dropped_follow = true;
  return selection(detail::run_select(on, {counting, pass}, spares.copies()));
}

}  // namespace lanepack
