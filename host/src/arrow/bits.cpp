#include "arrow/bits.hpp"

#include <array>
#include <cstring>

#include "lanepack/arrow.hpp"

namespace lanepack {
namespace detail::arrow {
namespace {

/// `size` bits of somebody's bytes, from bit `first` on.
class stretch {
 public:
  stretch(const std::uint8_t* bytes, std::uint64_t first, std::uint64_t size)
      : bytes_(bytes + first / 8), skipped_(first % 8), size_(size) {}

  /// Bits past the end are 0.
  word operator[](std::uint64_t k) const {
    const std::uint64_t left = size_ - 64 * k;
    if (left > 64) return at(bytes_ + 8 * k);
    std::array<std::uint8_t, 9> last{};
    std::memcpy(last.data(), bytes_ + 8 * k, (skipped_ + left + 7) / 8);
    return at(last.data()) & ~word{0} >> (64 - left);
  }

 private:
  word at(const std::uint8_t* nine) const {
    word low = 0;
    std::memcpy(&low, nine, sizeof(low));
    return low >> skipped_ | word{nine[8]} << 1 << (63 - skipped_);
  }

  const std::uint8_t* bytes_;
  unsigned skipped_;
  std::uint64_t size_;
};

struct set_bits {
  word operator[](std::uint64_t k) const {
    return size - 64 * k >= 64 ? ~word{0} : (word{1} << size % 64) - 1;
  }

  std::uint64_t size;
};

template <class Bits>
void append_words(const Bits bits, std::uint64_t size, word* words, unsigned used) {
  word carried = used == 0 ? 0 : words[0];
  for (std::uint64_t k = 0; 64 * k < size; ++k) {
    const word next = bits[k];
    *words++ = carried | next << used;
    carried = next >> 1 >> (63 - used);
  }
  *words = carried;
}

struct byte_packing {
  std::array<std::array<std::uint8_t, 256>, 256> packed{};  // By the mask, and then the bits.
  std::array<std::uint8_t, 256> count{};

  byte_packing() {
    for (unsigned mask = 1; mask < 256; ++mask) {
      count[mask] = count[mask / 2] + mask % 2;
      for (unsigned bits = 0; bits < 256; ++bits)
        packed[mask][bits] = packed[mask / 2][bits / 2] << mask % 2 | (bits & mask & 1);
    }
  }

  word operator()(word bits, word mask) const {
    word made = 0;
    unsigned at = 0;
#pragma GCC unroll 8
    for (unsigned shift = 0; shift < 64; shift += 8) {
      const auto kept = static_cast<std::uint8_t>(mask >> shift);
      made |= word{packed[kept][static_cast<std::uint8_t>(bits >> shift)]} << at;
      at += count[kept];
    }
    return made;
  }
};

/// It is inlined to get its caller's instructions.
template <class Pack, class Count>
[[gnu::always_inline]] inline std::uint64_t pack_with(const stretch bits, std::uint64_t size,
                                                      const word* mask, word* words,
                                                      const Pack& pack, const Count& count) {
  std::uint64_t at = 0;
  std::uint64_t set = 0;
  word open = 0;
  for (std::uint64_t k = 0; 64 * k < size; ++k) {
    const word packed = pack(bits[k], mask[k]);
    const unsigned used = at % 64;
    const unsigned added = count(mask[k]);
    open |= packed << used;
    words[at / 64] = open;
    // Without a branch, which would be taken at random.
    open = packed >> 1 >> (63 - used) | (open & (word{(used + added) / 64} - 1));
    at += added;
    set += count(packed);
  }
  words[at / 64] = open;
  return set;
}

#if defined(__x86_64__) && defined(__GNUC__)
struct bit_extraction {
  [[gnu::target("bmi2")]] word operator()(word bits, word mask) const {
    return __builtin_ia32_pext_di(bits, mask);
  }
};

[[gnu::target("bmi2,popcnt")]] std::uint64_t pack_by_pext(const std::uint8_t* bytes,
                                                          std::uint64_t first, std::uint64_t size,
                                                          const word* mask, word* words) {
  return pack_with({bytes, first, size}, size, mask, words, bit_extraction(),
                   [](word each) { return __builtin_popcountll(each); });
}

auto fastest_packing() {
  // Before Zen 3, AMD's PEXT is microcode.
  const bool slow = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  return __builtin_cpu_supports("bmi2") && !slow ? pack_by_pext : pack_bits_by_table;
}
#else
auto fastest_packing() { return pack_bits_by_table; }
#endif

}  // namespace

std::uint64_t pack_bits_by_table(const std::uint8_t* bytes, std::uint64_t first, std::uint64_t size,
                                 const word* mask, word* words) {
  static const byte_packing table;
  return pack_with({bytes, first, size}, size, mask, words, table, count_of);
}

std::uint64_t pack_bits(const std::uint8_t* bytes, std::uint64_t first, std::uint64_t size,
                        const word* mask, word* words) {
  static const auto pack = fastest_packing();
  return pack(bytes, first, size, mask, words);
}

}  // namespace detail::arrow

void append_bits(const std::uint8_t* bytes, std::uint64_t first_bit, std::uint64_t size,
                 std::uint64_t* words, std::uint64_t at) {
  using namespace detail::arrow;
  if (bytes == nullptr)
    append_words(set_bits{size}, size, words + at / 64, at % 64);
  else
    append_words(stretch(bytes, first_bit, size), size, words + at / 64, at % 64);
}

std::uint64_t count_bits(const std::uint64_t* words, std::uint64_t size) {
  std::uint64_t count = 0;
  for (std::uint64_t k = 0; k < size; ++k) count += detail::arrow::count_of(words[k]);
  return count;
}

}  // namespace lanepack
