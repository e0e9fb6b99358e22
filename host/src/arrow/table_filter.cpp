// Cuts a filter into tasks, each some chunks of one column, and shares them among threads.
#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "arrow/chunk_filter.hpp"
#include "memory/fork.hpp"

namespace lanepack {
namespace detail::arrow {
namespace {

// Work is counted in kept rows of one column.
constexpr std::uint64_t work_of_a_chunk = 256;
constexpr std::uint64_t work_of_a_task = 1 << 20;
constexpr std::uint64_t work_worth_a_thread = 1 << 18;
constexpr std::uint64_t work_worth_a_launch = 1 << 17;

std::uint64_t cores() {
  static const std::uint64_t count = std::max(std::thread::hardware_concurrency(), 1U);
  return count;
}

template <class Task>
void share_out(size_t tasks, std::uint64_t work, const Task& run) {
  std::atomic<size_t> next{0};
  const auto take_tasks = [&] {
    for (size_t k; (k = next++) < tasks;) run(k);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::uint64_t>({cores(), tasks, work / work_worth_a_thread}))
    helpers.push_back(std::async(take_tasks));
  take_tasks();
  for (auto& helper : helpers) helper.get();
}

class table_filter {
 public:
  table_filter(const arrow_column& source, const std::uint8_t* bytes, std::uint64_t first_bit)
      : source_(source), type_(source.field) {
    std::uint64_t since_edge = 0;
    for (const arrow_chunk& chunk : source.chunks) {
      type_.check(chunk);
      const kept_rows& rows = rows_.emplace_back(stretch(bytes, first_bit, chunk.length));
      first_bit += chunk.length;
      work_ += rows.count() + work_of_a_chunk;
      if (work_ - since_edge >= work_of_a_task || rows_.size() == source.chunks.size()) {
        edges_.push_back(rows_.size());
        since_edge = work_;
      }
    }
  }

  arrow_column run(const engine& owner) {
    made_ = {source_.field, std::vector<arrow_chunk>(rows_.size())};
    const size_t columns = is_table() ? type_.children.size() : 1;
    const size_t tasks = (edges_.size() - 1) * columns;
    // Where each core has a task, a launch keeps them all waiting, and so must be worth more.
    item_mover mover(
        owner, tasks > 1 && tasks >= cores() ? cores() * work_of_a_task : work_worth_a_launch);
    for (size_t k = 0; is_table() && k < rows_.size(); ++k) {
      made_.chunks[k] = chunk_filter(mover, 0).outline({type_, source_.chunks[k]}, rows_[k]);
      made_.chunks[k].children.resize(columns);
    }
    share_out(tasks, work_ * columns, [&](size_t task) {
      move(mover, task % columns, edges_[task / columns], edges_[task / columns + 1]);
    });
    return std::move(made_);
  }

 private:
  bool is_table() const { return type_.kind == layout::form::structs; }

  chunk_view part(size_t column, size_t chunk) const {
    const chunk_view whole{type_, source_.chunks[chunk]};
    return is_table() ? whole.child(column, whole.first()) : whole;
  }

  void move(item_mover& mover, size_t column, size_t first, size_t end) {
    std::uint64_t shares = 0;
    for (size_t k = first; k < end; ++k)
      shares += chunk_filter::shares_for(part(column, k), rows_[k].count());
    chunk_filter maker(mover, shares);
    for (size_t k = first; k < end; ++k) {
      arrow_chunk& target = is_table() ? made_.chunks[k].children[column] : made_.chunks[k];
      target = maker.kept(part(column, k), rows_[k]);
    }
  }

  const arrow_column& source_;
  layout type_;
  std::vector<kept_rows> rows_;   // For each chunk.
  std::vector<size_t> edges_{0};  // Of the tasks' chunks.
  std::uint64_t work_ = 0;
  arrow_column made_;
};

}  // namespace
}  // namespace detail::arrow

arrow_column filter_arrow(const engine& owner, const arrow_column& rows, const std::uint8_t* bytes,
                          std::uint64_t first_bit) {
  detail::refuse_fork();
  if (bytes == nullptr && rows.rows() != 0) throw error("the filter's bytes are null");
  return detail::arrow::table_filter(rows, bytes, first_bit).run(owner);
}

arrow_column filter_arrow(const engine& owner, const arrow_column& rows, const arrow_column& keep) {
  using namespace detail::arrow;
  if (keep.field.format != "b")
    throw error("a filter holds bools, not Arrow's format '" + keep.field.format + "'");
  const layout type(keep.field);
  for (const arrow_chunk& chunk : keep.chunks) type.check(chunk);
  if (keep.rows() != rows.rows()) {
    throw error("the filter has " + std::to_string(keep.rows()) + " rows, and the table " +
                std::to_string(rows.rows()));
  }
  std::vector<word> holds(words_for(keep.rows()));
  std::vector<word> valid(holds.size());
  std::uint64_t at = 0;
  for (const arrow_chunk& chunk : keep.chunks) {
    const auto* const bools = static_cast<const std::uint8_t*>(chunk.buffers[1]);
    append_bits(bools, chunk.offset, chunk.length, holds.data(), at);
    append_bits(type.validity(chunk), chunk.offset, chunk.length, valid.data(), at);
    at += chunk.length;
  }
  for (size_t k = 0; k < holds.size(); ++k) holds[k] &= valid[k];
  return filter_arrow(owner, rows, reinterpret_cast<const std::uint8_t*>(holds.data()));
}

}  // namespace lanepack
