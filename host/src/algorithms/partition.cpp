#include "lanepack/partition.hpp"

#include "algorithms/select_pass.hpp"
#include "call/region.hpp"

namespace lanepack {

using detail::select_pass;

selection partition_copy(const call& on, const span& input, const span& kept, const span& dropped,
                         const filter& keep) {
  detail::require_same_type(input, dropped);
  auto pass = select_pass::by_filter(keep, &input);
  pass.copy(input, kept);
  pass.dropped = dropped;
  return detail::run_select(on, {pass});
}

selection stable_partition(const call& on, const span& input, const span& output,
                           const filter& keep) {
  if (output.size() < input.size())
    throw output_too_small("the output", input.size(), output.size());
  const span target = output.first(input.size());
  const engine& owner = on.detail_settings().owner;
  const auto written = detail::locate(target, owner.context(), detail::access::write, "the output");

  // Dropped items move forwards, over input not yet read, so what the output overlaps is copied.
  std::vector<buffer> spares;
  std::vector<column> copies;
  const auto out_of_the_way = [&](const span& read) {
    if (!detail::locate(read, owner.context(), detail::access::read, "the input")
             .overlaps(written)) {
      return read;
    }
    spares.push_back(owner.allocate(read.size_bytes()));
    copies.push_back({read, span(spares.back(), read.item_type())});
    return copies.back().output;
  };
  auto counting = select_pass::by_filter(keep, &input);
  const span items = out_of_the_way(input);
  counting.keys = keep.detail_settings().source ? out_of_the_way(counting.keys) : items;

  auto pass = counting;
  pass.copy(items, target);
  pass.dropped_follow = true;
  return detail::run_select(on, {counting, pass}, copies);
}

}  // namespace lanepack
