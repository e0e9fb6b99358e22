#include "lanepack/unique.hpp"

#include "algorithms/checks.hpp"
#include "algorithms/select_pass.hpp"

namespace lanepack {

using detail::select_pass;

selection unique(const call& on, const span& input, const span& output,
                 const std::optional<expression>& equal) {
  auto pass = select_pass::by_neighbours(equal, input);
  pass.copy(input, output);
  return selection(detail::run_select(on, {pass}));
}

selection unique_by_key(const call& on, const column& keys, const column& values,
                        const std::optional<expression>& equal) {
  detail::require_same_size(keys.input, "keys", values.input, "values");
  detail::require_same_type(keys.input, keys.output);
  auto pass = select_pass::by_neighbours(equal, keys.input);
  pass.copy(values.input, values.output);
  pass.kept_keys = keys.output;
  return selection(detail::run_select(on, {pass}));
}

std::shared_ptr<const detail::outcome> detail::run_length_encoding(
    const call& on, const span& input, const span& items, const span& lengths,
    const std::optional<expression>& equal) {
  detail::require_same_type(input, items);
  auto pass = select_pass::by_neighbours(equal, input);
  pass.number(select_pass::store_kind::length, lengths, input.size());
  pass.kept_keys = items;
  return detail::run_select(on, {pass});
}

selection run_length_encode(const call& on, const span& input, const span& items,
                            const span& lengths, const std::optional<expression>& equal) {
  return selection(detail::run_length_encoding(on, input, items, lengths, equal));
}

}  // namespace lanepack
