// Moving the bits of Arrow's bitmaps, on the host: they are a 64th of a column of doubles, and a
// bit has no address for a kernel to write.
#pragma once

#include <cstdint>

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

/// Of `size` bits from `first` on, writes those that are set in `mask`. Returns how many are set.
std::uint64_t pack_bits(const std::uint8_t* bytes, std::uint64_t first, std::uint64_t size,
                        const word* mask, word* words);
/// The same without the instruction that does so.
std::uint64_t pack_bits_by_table(const std::uint8_t* bytes, std::uint64_t first, std::uint64_t size,
                                 const word* mask, word* words);

}  // namespace lanepack::detail::arrow
