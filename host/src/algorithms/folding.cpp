#include "algorithms/folding.hpp"

#include <algorithm>

#include "algorithms/operators.hpp"
#include "types/computation.hpp"
#include "types/type_facts.hpp"

namespace lanepack::detail {

folding folding::unseeded(const span& input, const operation& op, const type& accumulator) {
  return {input, op, identity(op, accumulator), false};
}

folding folding::seeded_for(const span& output, const span& input, const operation& op,
                            const value& initial) {
  if (initial.item_type() != output.item_type()) {
    throw error("the initial value is a " + initial.item_type().name() +
                ", and the output has items of " + output.item_type().name());
  }
  return {input, op, initial, true};
}

value folding::identity_for(const span& output, const operation& op) {
  if (op.detail_settings().combine) {
    throw error("an exclusive scan with your own operator needs an initial value");
  }
  return identity(op, output.item_type());
}

size_t folding::total_bytes() const { return seen_type(initial.item_type()).size(); }

size_t folding::widest_item() const { return std::max(loaded_size(input), total_bytes()); }

bool folding::needs_nesting() const {
  const operation_settings& settings = op.detail_settings();
  return settings.monotonic && !facts_of(initial.item_type()).is_integer() &&
         settings.kind != built_in::minimum && settings.kind != built_in::maximum;
}

void folding::add_tables(footprint& touched) const {
  const operation_settings& settings = op.detail_settings();
  if (settings.combine) touched.add_tables(*settings.combine);
  if (settings.transform) touched.add_tables(*settings.transform, input.size());
}

void folding::add_to(recipe& made, const footprint& touched,
                     const std::optional<span>& totals) const {
  const operation_settings& settings = op.detail_settings();
  const type& item = input.item_type();
  const type& accumulator = initial.item_type();
  made.set("COMMUTATIVE", settings.commutative);
  made.set("PLAIN_SUM", settings.kind == built_in::plus && !settings.transform &&
                            input.detail_computation() == nullptr && facts_of(item).is_scalar() &&
                            item == accumulator && item == seen_type(item));
  made.set("FOLDS_DOUBLES", accumulator == type_of<double>());
  made.add_source("input", input, touched.alignment(input), true);
  made.add_type("output", accumulator, touched.alignment(totals), true);
  made.add_expression("operator", combiner(op, accumulator), seen_type(accumulator), {"a", "b"},
                      accumulator);
  made.add_expression("lift", lifter(op, item, accumulator), item, {"x"}, accumulator, "transform");
}

}  // namespace lanepack::detail
