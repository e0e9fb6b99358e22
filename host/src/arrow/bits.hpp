// Moving the bits of Arrow's bitmaps, on the host: they are a 64th of a column of doubles, and a
// bit has no address for a kernel to write.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace lanepack::detail::arrow {

using word = std::uint64_t;

inline unsigned count_of(word bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/// The place of the lowest that is set. There is one.
inline unsigned lowest_of(word bits) {
#ifdef __GNUC__
  return __builtin_ctzll(bits);
#else
  return count_of(~bits & (bits - 1));
#endif
}

/// The words that `append_bits` and `pack_bits` need for so many.
constexpr std::uint64_t words_for(std::uint64_t bits) { return bits / 64 + 2; }

/// Some bits of somebody's bytes.
struct stretch {
  stretch(const std::uint8_t* start, std::uint64_t first, std::uint64_t bits)
      : bytes(start + first / 8), skipped(first % 8), size(bits) {}

  /// Bits past the end are 0.
  word operator[](std::uint64_t k) const {
    const std::uint64_t left = size - 64 * k;
    if (left > 64) return word_at(bytes + 8 * k);
    std::array<std::uint8_t, 9> last{};
    std::memcpy(last.data(), bytes + 8 * k, (skipped + left + 7) / 8);
    return word_at(last.data()) & ~word{0} >> (64 - left);
  }

  /// How many are set.
  std::uint64_t count() const;

  const std::uint8_t* bytes;
  unsigned skipped;  // Of the first byte.
  std::uint64_t size;

 private:
  word word_at(const std::uint8_t* nine) const {
    word low = 0;
    std::memcpy(&low, nine, sizeof(low));
    return low >> skipped | word{nine[8]} << 1 << (63 - skipped);
  }
};

/// Writes those of `bits` that are set in `mask`, which is as long. Returns how many are set.
std::uint64_t pack_bits(const stretch& bits, const stretch& mask, word* words);
/// The same without the instruction that does so.
std::uint64_t pack_bits_by_table(const stretch& bits, const stretch& mask, word* words);

}  // namespace lanepack::detail::arrow
