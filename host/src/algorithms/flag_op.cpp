#include "algorithms/flag_op.hpp"

#include "types/type_facts.hpp"

namespace lanepack::detail {

flag_op flag_op::by_filter(const filter& keep, const span* items) {
  const filter_settings& f = keep.detail_settings();
  if (!f.source && items == nullptr) {
    throw error("a predicate needs one input to judge; use filter::stencil to name it");
  }
  const span& keys = f.source ? *f.source : *items;
  const std::uint64_t size = f.predicate ? keys.size() : f.bit_count;
  if (items != nullptr && items->size() != size) {
    throw error("the filter is for " + std::to_string(size) + " items, and the input has " +
                std::to_string(items->size()));
  }
  return {f.predicate ? kind::predicate : kind::bitmask,
          keys,
          size,
          f.predicate,
          f.first_bit,
          f.inverted};
}

flag_op flag_op::by_neighbours(const std::optional<expression>& equal, const span& items) {
  const type_facts facts = facts_of(items.item_type());
  if (!equal && facts.components == 0) {
    throw error("items of " + items.item_type().name() +
                " need an equality, such as \"a.id == b.id\"");
  }
  return {kind::neighbours, items, items.size(),
          equal.value_or(facts.is_scalar() ? "a == b" : "all(a == b)")};
}

void flag_op::add_to(footprint& touched, const char* what, size_t pass) const {
  if (how == kind::bitmask) return touched.add_fixed(keys, "the bitmask");
  touched.add_input(keys, what, pass);
  touched.add_tables(*test, how == kind::predicate ? size : 0);
}

void flag_op::add_to(recipe& made, const footprint& touched,
                     const std::optional<span>& copies) const {
  made.set("FLAGS_BY_NEIGHBOURS", how == kind::neighbours);
  made.set("FLAGS_BY_BITMASK", how == kind::bitmask);
  made.set("WRITES_KEYS", copies.has_value());
  if (how == kind::bitmask) return made.add_source("key", span_of<cl_uchar>(nullptr), 0, false);
  made.add_source("key", keys, touched.alignment(keys), true, touched.alignment(copies));
  if (how == kind::predicate) made.add_expression("predicate", *test, keys.item_type(), {"x"});
  if (how == kind::neighbours) made.add_expression("equality", *test, keys.item_type(), {"a", "b"});
}

tiled_input flag_op::tiled(const footprint& touched, size_t pass, overlap tolerated) const {
  // A tile's neighbour belongs to another tile, which does not wait for it to be read.
  const bool neighbours = how == kind::neighbours;
  return {keys, touched.overlap_of(keys, pass), neighbours ? overlap::none : tolerated, neighbours};
}

source_place flag_op::part_of(launches& launch, const tiled_input& input) const {
  if (how != kind::bitmask) return launch.part_of(input, scratch::staged_keys);
  const std::uint64_t bit = first_bit + launch.start();
  return {array(keys) + bit / 8, bit % 8};
}

}  // namespace lanepack::detail
