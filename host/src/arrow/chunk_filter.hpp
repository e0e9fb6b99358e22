// The kept rows of a chunk, in each of Arrow's layouts.
#pragma once

#include "arrow/layout.hpp"
#include "arrow/movers.hpp"

namespace lanepack::detail::arrow {

/// A chunk's rows from `skipped` on, which is not 0 where its parent has an offset.
struct chunk_view {
  const layout& type;
  const arrow_chunk& chunk;
  std::uint64_t skipped = 0;

  /// Of row 0 in the buffers.
  std::uint64_t first() const { return chunk.offset + skipped; }
  chunk_view child(size_t k, std::uint64_t rows_before) const {
    return {type.children[k], chunk.children[k], rows_before};
  }
};

/// Makes chunks that share one `arena`.
class chunk_filter {
 public:
  /// What can be foreseen of the `arena` that so many rows need.
  static std::uint64_t shares_for(const chunk_view& source, std::uint64_t count);

  chunk_filter(item_mover& mover, std::uint64_t shares)
      : mover_(mover), memory_(std::make_shared<arena>(shares)) {}

  arrow_chunk kept(const chunk_view& source, const kept_rows& rows);
  /// Only with its length and its nulls.
  arrow_chunk outline(const chunk_view& source, const kept_rows& rows);

 private:
  const void* items(const chunk_view& source, size_t buffer, std::uint64_t width,
                    const kept_rows& rows);
  template <class Offset>
  void ragged(const chunk_view& source, const kept_rows& rows, arrow_chunk& made);
  template <class End>
  void runs(const chunk_view& source, const kept_rows& rows, arrow_chunk& made);

  item_mover& mover_;
  std::shared_ptr<arena> memory_;
};

}  // namespace lanepack::detail::arrow
