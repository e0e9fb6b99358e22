#include "lanepack/unique.hpp"

#include "algorithms/select_pass.hpp"
#include "type_facts.hpp"

namespace lanepack {
namespace {

using detail::select_pass;

expression equality(const std::optional<expression>& given, const type& item) {
  if (given) return *given;
  const auto facts = detail::facts_of(item);
  if (facts.components == 0) {
    throw error("items of " + item.name() + " need an equality, such as \"a.id == b.id\"");
  }
  return facts.is_scalar() ? "a == b" : "all(a == b)";
}

}  // namespace

selection unique(const call& on, const span& input, const span& output,
                 const std::optional<expression>& equal) {
  const expression test = equality(equal, input.item_type());
  auto pass = select_pass::by_neighbours(test, input);
  pass.copy(input, output);
  return detail::run_select(on, {pass});
}

selection unique_by_key(const call& on, const column& keys, const column& values,
                        const std::optional<expression>& equal) {
  if (keys.input.size() != values.input.size()) {
    throw error("there are " + std::to_string(keys.input.size()) + " keys and " +
                std::to_string(values.input.size()) + " values");
  }
  detail::require_same_type(keys.input, keys.output);
  const expression test = equality(equal, keys.input.item_type());
  auto pass = select_pass::by_neighbours(test, keys.input);
  pass.copy(values.input, values.output);
  pass.kept_keys = keys.output;
  return detail::run_select(on, {pass});
}

selection run_length_encode(const call& on, const span& input, const span& items,
                            const span& lengths, const std::optional<expression>& equal) {
  detail::require_same_type(input, items);
  const expression test = equality(equal, input.item_type());
  auto pass = select_pass::by_neighbours(test, input);
  pass.number(select_pass::store_kind::length, lengths, input.size());
  pass.kept_keys = items;
  return detail::run_select(on, {pass});
}

}  // namespace lanepack
