#include "algorithms/ordinal.hpp"

#include <algorithm>

#include "numbers/rounding.hpp"
#include "types/type_facts.hpp"

namespace lanepack {

ordering ordering::by_value(const expression& key) const {
  if (settings_.comparison) throw error("an ordering has a key or a comparison, not both");
  ordering keyed = *this;
  keyed.settings_.key = key;
  keyed.settings_.key_type.reset();
  return keyed;
}

ordering ordering::by(const type& key_type, const expression& key) const {
  ordering keyed = by_value(key);
  if (!detail::facts_of(key_type).is_scalar())
    throw error("a key is a scalar, not " + key_type.name());
  keyed.settings_.key_type = key_type;
  return keyed;
}

ordering ordering::bits(unsigned first, unsigned last) const {
  if (settings_.comparison)
    throw error("an ordering has a range of bits or a comparison, not both");
  if (first > last)
    throw error("a range of bits ends at " + std::to_string(last) + ", before its first, " +
                std::to_string(first));
  ordering ranged = *this;
  ranged.settings_.bits.emplace(first, last);
  return ranged;
}

namespace detail {
namespace {

std::uint64_t lowest_bits(unsigned count) {
  return count == 0 ? 0 : ~std::uint64_t{0} >> (64 - count);
}

std::uint64_t bits_of_infinity(number format) {
  switch (format) {
    case number::half:
      return 0x7c00;
    case number::bfloat16:
      return 0x7f80;
    case number::float32:
      return 0x7f800000;
    case number::float64:
      return 0x7ff0000000000000;
    default:
      return 0;
  }
}

/// What items are ordered as. Empty for a key of unknown type.
std::optional<type> measure_of(const ordering_settings& order, const type& item) {
  if (order.comparison) return type_of<cl_uint>();
  if (!order.key) return item;
  if (order.key_type) return order.key_type;
  if (order.bits) throw error("a range of a key's bits needs its type; write by(type, key)");
  return type_of_values(*order.key, item);
}

}  // namespace

ordinal::ordinal(const ordering& order, const type& item)
    : order_(order.detail_settings()),
      item_(item),
      known_measure_(measure_of(order_, item)),
      measure_(known_measure_.value_or(type_of<cl_ulong>())) {
  const type_facts facts = facts_of(measure_);
  if (!facts.is_scalar())
    throw error("items of " + item.name() +
                " have no order of their own; give a key to order them by");
  const unsigned width = 8 * facts.component_bytes;
  const auto [first, last] = order_.bits.value_or(std::pair(0U, width));
  if (last > width)
    throw error("a range of bits ends at " + std::to_string(last) + ", and " + measure_.name() +
                " has " + std::to_string(width));
  first_bit_ = first % width;
  bits_ = last - first;
  mask_ = lowest_bits(bits_);

  const std::uint64_t sign = std::uint64_t{1} << (width - 1);
  infinity_ = order_.bits ? 0 : bits_of_infinity(facts.component);
  if (order_.descending) flip_ = infinity_ != 0 ? sign : lowest_bits(width);
  if (!order_.bits && facts.component == number::signed_integer) flip_ ^= sign;
}

unsigned ordinal::digits() const { return std::max<unsigned>(divide_up(bits_, 8), 1); }

void ordinal::add_tables(footprint& touched) const {
  if (order_.key) touched.add_tables(*order_.key);
  if (order_.comparison) touched.add_tables(*order_.comparison);
}

void ordinal::add_to(recipe& made) const {
  made.set("COMPUTES_MEASURE", order_.key.has_value());
  made.set("LONG_MEASURES", measure_.size() == 8);
  made.set("MEASURES_FLOATS", infinity_ != 0);
  made.set("MEASURES_BITS", order_.bits.has_value());
  made.set("COMPARES", compares());
  made.add_type("measure", measure_, 0, order_.key.has_value());
  made.set("RANKS_DESCENDING", !known_measure_ && order_.descending);
  if (order_.key) {
    made.add_expression("measure", *order_.key, item_, {"x"}, known_measure_.value_or(rank_type()),
                        "key");
  }
  if (compares()) made.add_expression("comparison", *order_.comparison, item_, {"a", "b"});
}

ordering sample_ordering(const type& item) {
  return item.size() == 16 ? ordering::ascending().by(type_of<cl_uint>(), "x.x")
                           : ordering::ascending();
}

}  // namespace detail
}  // namespace lanepack
