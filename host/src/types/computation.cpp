#include "types/computation.hpp"

#include <algorithm>
#include <limits>

namespace lanepack {

span span::generated(const type& item, std::uint64_t size, const expression& item_at) {
  if (size > std::numeric_limits<std::int64_t>::max() / item.size())
    throw error("a span cannot have " + std::to_string(size) + " items of " + item.name());
  span made(nullptr, item);
  made.size_ = size;
  made.computation_ = std::make_shared<detail::computation>(detail::computation{item_at, {}});
  return made;
}

span span::transformed(const type& item, const expression& transform) const {
  if (computation_)
    throw error("a generated or transformed span cannot be transformed; join the two expressions");
  span made(nullptr, item);
  made.size_ = size_;
  made.computation_ = std::make_shared<detail::computation>(detail::computation{transform, *this});
  return made;
}

namespace detail {

span stored_part(const span& items) {
  const computation* made = items.detail_computation();
  if (made == nullptr) return items;
  if (!made->stored) return {nullptr, items.item_type()};
  return made->stored->subspan(first_computed(items), items.size());
}

size_t loaded_size(const span& items) {
  const computation* made = items.detail_computation();
  const bool transformed = made != nullptr && made->stored;
  return std::max(items.item_type().size(), transformed ? made->stored->item_type().size() : 0);
}

void require_stored(const span& items, const std::string& what) {
  if (items.detail_computation() != nullptr)
    throw error(what + " must be in a buffer, and cannot be generated or transformed");
}

}  // namespace detail
}  // namespace lanepack
