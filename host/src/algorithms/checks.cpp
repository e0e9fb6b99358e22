#include "algorithms/checks.hpp"

#include "lanepack/result.hpp"
#include "types/type_facts.hpp"

namespace lanepack::detail {

void require_same_type(const span& input, const span& output) {
  if (input.item_type() != output.item_type()) {
    throw error("the input has items of " + input.item_type().name() + ", and the output of " +
                output.item_type().name());
  }
}

void require_same_size(const span& first, const char* first_name, const span& second,
                       const char* second_name) {
  if (first.size() == second.size()) return;
  throw error("there are " + std::to_string(first.size()) + " " + first_name + " and " +
              std::to_string(second.size()) + " " + second_name);
}

span output_for(std::uint64_t size, const span& output, const char* what) {
  if (output.size() < size) throw output_too_small(what, size, output.size());
  return output.first(size);
}

void require_integers(const span& items, const char* what) {
  const type_facts facts = facts_of(items.item_type());
  if (!facts.is_scalar() || !facts.is_integer())
    throw error(std::string(what) + " are integers, not " + items.item_type().name());
}

void require_offsets(const span& offsets) {
  require_integers(offsets, "offsets");
  if (offsets.size() == 0) throw error("there is one more offset than segments, so at least one");
}

void require_wide_integers(const span& output, const char* what, std::uint64_t largest) {
  const type& item = output.item_type();
  const type_facts facts = facts_of(item);
  if (!facts.is_scalar() || !facts.is_integer() || item.size() < 4) {
    throw error(std::string(what) + " are int, uint, long or ulong, not " + item.name());
  }
  if (largest > facts.highest()) {
    throw error(item.name() + " cannot hold " + std::to_string(largest) + "; write ulong");
  }
}

}  // namespace lanepack::detail
