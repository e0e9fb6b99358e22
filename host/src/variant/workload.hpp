// What a variant is chosen for.
#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

namespace lanepack::detail {

/// Fewer items than this give a large GPU too few of its best tiles to keep it busy.
constexpr std::uint64_t short_below = 2'500'000;

/// Of a digit; see cl_kernels/input/ordinal.h.
constexpr std::uint64_t digit_bins = 256;

struct workload {
  std::string_view algorithm;  // A literal: its name in rules and tuning files.
  std::uint64_t size = 0;
  size_t widest_item = 1;          // Of those a lane loads.
  size_t loaded_bytes = 1;         // What a lane holds for each item.
  size_t staged_bytes = 0;         // Local memory for each item of a tile,
  size_t vector_staged_bytes = 0;  // and what the `vector` family needs besides.
  size_t total_bytes = 4;          // What a tile tells its successors.
  bool whole_bytes = false;        // Runs must be multiples of 8 items.
  bool odd_rows = false;           // Lanes read consecutive items from local memory.
  bool one_row = false;
  bool heads_in_a_word = false;  // A lane has at most 32 items, and a total and two words besides.
  bool counts_digits = false;    // Each bin has a counter for each subgroup, and an offset.
  bool sorts_in_registers =
      false;  // A lane has at most 32 items whatever is forced, and two words.

  /// Workloads that agree in this get the same plan.
  auto key() const {
    return std::tuple(size < short_below, widest_item, loaded_bytes, staged_bytes,
                      vector_staged_bytes, total_bytes, whole_bytes, odd_rows, one_row,
                      heads_in_a_word, counts_digits, sorts_in_registers, algorithm);
  }
};

/// As tuning files and rules name the two kinds of length.
inline const char* length_name(std::uint64_t size) { return size < short_below ? "short" : "long"; }

}  // namespace lanepack::detail
