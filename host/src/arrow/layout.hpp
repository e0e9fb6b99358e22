// How the rows of an Arrow type lie in memory.
#pragma once

#include "lanepack/arrow.hpp"

namespace lanepack::detail::arrow {

struct layout {
  enum class form {
    nulls,
    bools,
    items,  // Also a dictionary's codes.
    views,
    texts,
    lists,
    list_views,
    fixed_lists,
    structs,
    sparse_unions,
    dense_unions,
    runs
  };

  /// Throws if the format is unknown.
  explicit layout(const arrow_field& described);

  /// Throws unless the chunk has the buffers, the children and the rows that the type needs.
  void check(const arrow_chunk& chunk) const;

  /// Null if none of the chunk's own rows is null.
  const std::uint8_t* validity(const arrow_chunk& chunk) const {
    if (!has_validity() || chunk.null_count == 0) return nullptr;
    return static_cast<const std::uint8_t*>(chunk.buffers[0]);
  }
  bool has_validity() const { return kind != form::nulls && kind < form::sparse_unions; }

  const arrow_field* field;
  form kind;
  /// The bytes of an item or of an offset, or the entries of a fixed list.
  std::uint64_t width = 0;
  std::vector<layout> children;
};

}  // namespace lanepack::detail::arrow
