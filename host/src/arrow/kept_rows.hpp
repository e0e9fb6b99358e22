// The rows of one chunk that a filter keeps.
#pragma once

#include <optional>
#include <vector>

#include "arrow/bits.hpp"

namespace lanepack::detail::arrow {

/// A mask where many rows are kept, and otherwise runs, so that work follows the kept rows.
class kept_rows {
 public:
  /// None, until they are added.
  kept_rows() = default;

  /// The mask's bytes outlive it.
  explicit kept_rows(const stretch& mask) : mask_(mask), count_(mask.count()), end_(mask.size) {
    if (count_ > end_ / sparse && count_ < end_) return;
    kept_rows runs;
    each_run([&](std::uint64_t first, std::uint64_t length) { runs.add(first, length); });
    *this = std::move(runs);
  }

  /// They come after those so far.
  void add(std::uint64_t first, std::uint64_t length) {
    if (length == 0) return;
    if (runs_.empty() || first != end_) runs_.push_back({first, 0});
    runs_.back().length += length;
    count_ += length;
    end_ = first + length;
  }

  std::uint64_t count() const { return count_; }
  /// All lie before this row.
  std::uint64_t end() const { return end_; }
  /// None if they are held as runs.
  const std::optional<stretch>& mask() const { return mask_; }

  template <class Visit>
  void each_row(const Visit& visit) const {
    each_word([&](std::uint64_t first, word left) {
      for (; left != 0; left &= left - 1) visit(first + lowest_of(left));
    });
    for (const auto [first, length] : runs_) {
      for (std::uint64_t row = first; row < first + length; ++row) visit(row);
    }
  }

  /// Gives the first row and the length. A run may touch the next.
  template <class Visit>
  void each_run(const Visit& visit) const {
    each_word([&](std::uint64_t first, word left) {
      while (left != 0) {
        const unsigned start = lowest_of(left);
        // The carry clears the lowest run, and stops at its end.
        const word carried = left + (word{1} << start);
        visit(first + start, std::uint64_t{carried == 0 ? 64 : lowest_of(carried)} - start);
        left &= carried;
      }
    });
    for (const auto [first, length] : runs_) visit(first, length);
  }

 private:
  struct run {
    std::uint64_t first, length;
  };

  /// Fewer than one row in so many leave most cache lines of a column unread.
  static constexpr std::uint64_t sparse = 32;

  template <class Visit>
  void each_word(const Visit& visit) const {
    if (!mask_) return;
    const stretch bits = *mask_;
    for (std::uint64_t k = 0; 64 * k < bits.size; ++k) visit(64 * k, bits[k]);
  }

  std::optional<stretch> mask_;
  std::vector<run> runs_;
  std::uint64_t count_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace lanepack::detail::arrow
