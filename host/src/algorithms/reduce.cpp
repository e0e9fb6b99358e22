#include "lanepack/reduce.hpp"

#include "algorithms/fold.hpp"
#include "algorithms/operators.hpp"
#include "call/outcome.hpp"
#include "type_facts.hpp"

namespace lanepack {
namespace {

constexpr std::uint64_t no_index = ~std::uint64_t{0};

/// `order` says when `a` beats `b`. It only compares, so that it also works on bits.
extremum find_extreme(const call& on, const span& input, const expression& order) {
  if (!detail::facts_of(input.item_type()).is_scalar()) {
    throw error("arg_min and arg_max take scalars, not " + input.item_type().name());
  }
  const cl_ulong2 nothing{{no_index, 0}};
  return {detail::run_fold(on, {input, nothing, false, nullptr, &order}), input.item_type()};
}

}  // namespace

value reduction::get() const {
  const void* bytes = outcome().await_result();
  return {*outcome().result_type, bytes};
}

reduction reduce(const call& on, const span& input, const value& initial, const operation& op) {
  return reduction(detail::run_fold(on, {input, initial, true, &op}));
}

reduction reduce(const call& on, const span& input, const type& accumulator, const operation& op) {
  return reduction(detail::run_fold(on, {input, detail::identity(op, accumulator), false, &op}));
}

std::optional<std::uint64_t> extremum::index() const {
  const auto found = value(type_of<std::uint64_t>(), outcome().await_result()).as<std::uint64_t>();
  return found == no_index ? std::nullopt : std::optional(found);
}

value extremum::item() const {
  if (!index()) throw error("an empty input has no smallest or largest item");
  return {item_, static_cast<const char*>(outcome().await_result()) + sizeof(std::uint64_t)};
}

extremum arg_min(const call& on, const span& input) {
  return find_extreme(on, input, "!(a >= b) & (b == b)");
}

extremum arg_max(const call& on, const span& input) {
  return find_extreme(on, input, "!(a <= b) & (b == b)");
}

}  // namespace lanepack
