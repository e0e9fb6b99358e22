#include "lanepack/scan.hpp"

#include "algorithms/fold.hpp"
#include "algorithms/operators.hpp"

namespace lanepack {
namespace {

pending scan(const call& on, const span& input, const span& output, const value& initial,
             const operation& op, bool exclusive) {
  if (output.size() < input.size())
    throw output_too_small("the output", input.size(), output.size());
  if (initial.item_type() != output.item_type()) {
    throw error("the initial value is a " + initial.item_type().name() +
                ", and the output has items of " + output.item_type().name());
  }
  return pending(detail::run_fold(
      on, {input, initial, exclusive, &op, nullptr, output.first(input.size()), exclusive}));
}

}  // namespace

pending inclusive_scan(const call& on, const span& input, const span& output, const operation& op) {
  return scan(on, input, output, detail::identity(op, output.item_type()), op, false);
}

pending exclusive_scan(const call& on, const span& input, const span& output, const value& initial,
                       const operation& op) {
  return scan(on, input, output, initial, op, true);
}

pending exclusive_scan(const call& on, const span& input, const span& output, const operation& op) {
  if (op.detail_settings().combine) {
    throw error("an exclusive scan with your own operator needs an initial value");
  }
  return scan(on, input, output, detail::identity(op, output.item_type()), op, true);
}

}  // namespace lanepack
