#include "arrow/chunk_filter.hpp"

#include <algorithm>

namespace lanepack::detail::arrow {
namespace {

template <class Item>
const Item* buffer_of(const chunk_view& source, size_t k) {
  return static_cast<const Item*>(source.chunk.buffers[k]);
}

[[noreturn]] void refuse_offsets(const chunk_view& source) {
  throw invalid_data("the offsets or run ends of the Arrow column '" + source.type.field->name +
                     "' are out of order or out of range");
}

}  // namespace

std::uint64_t chunk_filter::shares_for(const chunk_view& source, std::uint64_t count) {
  using form = layout::form;
  const layout& type = source.type;
  const std::uint64_t bitmap = arena::share_of(words_for(count) * sizeof(word));
  const std::uint64_t own = type.validity(source.chunk) != nullptr ? bitmap : 0;
  if (type.kind == form::bools) return own + bitmap;
  if (type.kind == form::items || type.kind == form::views)
    return own + arena::share_of(count * type.width);
  if (type.kind == form::texts || type.kind == form::lists)
    return own + arena::share_of((count + 1) * type.width);
  return own;
}

arrow_chunk chunk_filter::outline(const chunk_view& source, const kept_rows& rows) {
  arrow_chunk made{static_cast<std::int64_t>(rows.count())};
  made.buffers = source.chunk.buffers;
  made.dictionary = source.chunk.dictionary;
  made.owner = memory_;
  if (!source.type.has_validity()) return made;
  made.buffers[0] = nullptr;
  if (const std::uint8_t* const valid = source.type.validity(source.chunk)) {
    auto* const bitmap = memory_->make<word>(words_for(rows.count()));
    made.null_count =
        static_cast<std::int64_t>(rows.count() - move_bits(valid, source.first(), rows, bitmap));
    if (made.null_count != 0) made.buffers[0] = bitmap;
  }
  return made;
}

arrow_chunk chunk_filter::kept(const chunk_view& source, const kept_rows& rows) {
  using form = layout::form;
  const std::uint64_t width = source.type.width;
  arrow_chunk made = outline(source, rows);
  switch (source.type.kind) {
    case form::nulls:
      made.null_count = made.length;
      std::fill(made.buffers.begin(), made.buffers.end(), nullptr);
      break;
    case form::bools: {
      auto* const bits = memory_->make<word>(words_for(rows.count()));
      move_bits(buffer_of<std::uint8_t>(source, 1), source.first(), rows, bits);
      made.buffers[1] = bits;
      break;
    }
    case form::views:
      memory_->hold(source.chunk.owner);
      [[fallthrough]];
    case form::items:
      made.buffers[1] = items(source, 1, width, rows);
      break;
    case form::texts:
    case form::lists:
      width == 4 ? ragged<std::int32_t>(source, rows, made)
                 : ragged<std::int64_t>(source, rows, made);
      break;
    case form::list_views:
      for (const size_t k : {1, 2}) made.buffers[k] = items(source, k, width, rows);
      made.children = source.chunk.children;
      break;
    case form::fixed_lists: {
      kept_rows entries;
      rows.each_run([&](auto first, auto length) { entries.add(first * width, length * width); });
      made.children.push_back(kept(source.child(0, source.first() * width), entries));
      break;
    }
    case form::sparse_unions:
      made.buffers[0] = items(source, 0, 1, rows);
      [[fallthrough]];
    case form::structs:
      for (size_t k = 0; k < source.chunk.children.size(); ++k)
        made.children.push_back(kept(source.child(k, source.first()), rows));
      break;
    case form::dense_unions:
      made.buffers = {items(source, 0, 1, rows), items(source, 1, 4, rows)};
      made.children = source.chunk.children;
      break;
    case form::runs:
      if (const std::uint64_t bytes = source.type.children[0].width; bytes == 2)
        runs<std::int16_t>(source, rows, made);
      else
        bytes == 4 ? runs<std::int32_t>(source, rows, made)
                   : runs<std::int64_t>(source, rows, made);
      break;
  }
  return made;
}

const void* chunk_filter::items(const chunk_view& source, size_t buffer, std::uint64_t width,
                                const kept_rows& rows) {
  char* const target = memory_->make<char>(rows.count() * width);
  if (rows.count() != 0)
    mover_.move(buffer_of<char>(source, buffer) + source.first() * width, width, rows, target);
  return target;
}

template <class Offset>
void chunk_filter::ragged(const chunk_view& source, const kept_rows& rows, arrow_chunk& made) {
  // A chunk without rows need have no offsets.
  const Offset none = 0;
  const Offset* const offsets =
      rows.count() != 0 ? buffer_of<Offset>(source, 1) + source.first() : &none;
  auto* next = memory_->make<Offset>(rows.count() + 1);
  made.buffers[1] = next;
  *next = 0;
  std::uint64_t total = 0;
  Offset reached = 0;
  bool falls = false;
  rows.each_row([&](std::uint64_t row) {
    const Offset first = offsets[row];
    const Offset end = offsets[row + 1];
    falls |= (first < reached) | (end < first);
    reached = end;
    total += static_cast<std::uint64_t>(end) - static_cast<std::uint64_t>(first);
    *++next = static_cast<Offset>(total);
  });
  if (falls) refuse_offsets(source);

  if (source.type.kind == layout::form::lists) {
    if (reached > source.chunk.children[0].length) refuse_offsets(source);
    kept_rows entries;
    rows.each_run([&](std::uint64_t row, std::uint64_t length) {
      entries.add(offsets[row], offsets[row + length] - offsets[row]);
    });
    made.children.push_back(kept(source.child(0, 0), entries));
    return;
  }
  char* target = memory_->make<char>(total);
  made.buffers[2] = target;
  if (total == 0) return;
  const char* const text = buffer_of<char>(source, 2);
  rows.each_run([&, text, end = text + reached](std::uint64_t row, std::uint64_t length) {
    target = copy_run(target, text + offsets[row], offsets[row + length] - offsets[row], end);
  });
}

template <class End>
void chunk_filter::runs(const chunk_view& source, const kept_rows& rows, arrow_chunk& made) {
  const chunk_view given = source.child(0, 0);
  const End* const ends = buffer_of<End>(given, 1) + given.first();
  const End* const last = ends + std::min(given.chunk.length, source.chunk.children[1].length);
  const End* run = ends;
  std::vector<End> kept_ends;
  kept_rows values;
  rows.each_run([&](std::uint64_t row, std::uint64_t length) {
    auto at = static_cast<std::int64_t>(source.first() + row);
    for (const auto stop = at + static_cast<std::int64_t>(length); at < stop;) {
      if (run != last && *run <= at) ++run;
      if (run != last && *run <= at) run = std::upper_bound(run, last, at);
      if (run == last || *run <= at) refuse_offsets(source);
      if (const std::uint64_t value = run - ends; value >= values.end()) {
        values.add(value, 1);
        kept_ends.push_back(kept_ends.empty() ? End{0} : kept_ends.back());
      }
      const std::int64_t next = std::min<std::int64_t>(stop, *run);
      kept_ends.back() = static_cast<End>(kept_ends.back() + next - at);
      at = next;
    }
  });
  auto* const target = memory_->make<End>(kept_ends.size());
  std::copy(kept_ends.begin(), kept_ends.end(), target);
  const auto count = static_cast<std::int64_t>(kept_ends.size());
  made.children.push_back({count, 0, 0, {nullptr, target}, {}, {}, memory_});
  made.children.push_back(kept(source.child(1, 0), values));
}

}  // namespace lanepack::detail::arrow
