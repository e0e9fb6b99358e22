#include "lanepack/filter.hpp"

#include "types/computation.hpp"
#include "types/type_facts.hpp"

namespace lanepack {

filter filter::flags(const span& flags) {
  if (!detail::facts_of(flags.item_type()).is_scalar()) {
    throw error("flags are scalars, not " + flags.item_type().name() + "; use filter::stencil");
  }
  return stencil(flags, "x != 0");
}

filter filter::stencil(const span& stencil, expression predicate) {
  return filter(detail::filter_settings{std::move(predicate), stencil});
}

filter filter::bitmask(const span& bytes, std::uint64_t size, std::uint64_t first_bit) {
  detail::require_stored(bytes, "a bitmask");
  const std::uint64_t bits = 8 * bytes.size_bytes();
  if (first_bit > bits || size > bits - first_bit) {
    throw error("a bitmask of " + std::to_string(bits) + " bits is too small for " +
                std::to_string(size) + " from bit " + std::to_string(first_bit));
  }
  return filter(detail::filter_settings{std::nullopt, bytes, first_bit, size});
}

filter filter::operator!() const {
  filter opposite = *this;
  opposite.settings_.inverted = !settings_.inverted;
  return opposite;
}

}  // namespace lanepack
