// The rows of one chunk that a filter keeps.
#pragma once

#include <memory>
#include <vector>

#include "arrow/bits.hpp"
#include "lanepack/arrow.hpp"
#include "lanepack/host_array.hpp"

namespace lanepack::detail::arrow {

/// A mask where many rows are kept, and otherwise runs, so that work follows the kept rows.
class kept_rows {
 public:
  /// None, until they are added.
  kept_rows() = default;

  kept_rows(const std::uint8_t* bytes, std::uint64_t first_bit, std::uint64_t size)
      : mask_(host_block(words_for(size) * sizeof(word))), end_(size) {
    append_bits(bytes, first_bit, size, static_cast<word*>(mask_.get()), 0);
    count_ = count_bits(mask(), (size + 63) / 64);
    if (count_ > size / sparse && count_ < size) return;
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
  /// A bit for each row before `end`, or null if they are held as runs.
  const word* mask() const { return static_cast<const word*>(mask_.get()); }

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
    const word* const words = mask();
    for (std::uint64_t first = 0, end = words != nullptr ? end_ : 0; first < end; first += 64)
      visit(first, words[first / 64]);
  }

  std::shared_ptr<void> mask_;
  std::vector<run> runs_;
  std::uint64_t count_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace lanepack::detail::arrow
