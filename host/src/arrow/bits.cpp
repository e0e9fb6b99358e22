#include "arrow/bits.hpp"

#include <array>

#include "lanepack/arrow.hpp"

namespace lanepack {
namespace detail::arrow {
namespace {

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
[[gnu::always_inline]] inline std::uint64_t pack_with(const stretch bits, const stretch mask,
                                                      word* words, const Pack& pack,
                                                      const Count& count) {
  std::uint64_t at = 0;
  std::uint64_t set = 0;
  word open = 0;
  for (std::uint64_t k = 0; 64 * k < mask.size; ++k) {
    const word kept = mask[k];
    const word packed = pack(bits[k], kept);
    const unsigned used = at % 64;
    const unsigned added = count(kept);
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

template <class Count>
[[gnu::always_inline]] inline std::uint64_t count_with(const stretch bits, const Count& count) {
  std::uint64_t set = 0;
  for (std::uint64_t k = 0; 64 * k < bits.size; ++k) set += count(bits[k]);
  return set;
}

#if defined(__x86_64__) && defined(__GNUC__)
#define LANEPACK_X86_BITS

struct bit_extraction {
  [[gnu::target("bmi2")]] word operator()(word bits, word mask) const {
    return __builtin_ia32_pext_di(bits, mask);
  }
};

constexpr auto population = [](word each) { return __builtin_popcountll(each); };

[[gnu::target("bmi2,popcnt")]] std::uint64_t pack_in_hardware(const stretch& bits,
                                                              const stretch& mask, word* words) {
  return pack_with(bits, mask, words, bit_extraction(), population);
}

[[gnu::target("bmi2,popcnt")]] std::uint64_t count_in_hardware(const stretch& bits) {
  return count_with(bits, population);
}

bool has_bit_instructions() {
  // Before Zen 3, AMD's PEXT is microcode.
  return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
         !__builtin_cpu_is("amdfam17h");
}
#endif

}  // namespace

std::uint64_t pack_bits_by_table(const stretch& bits, const stretch& mask, word* words) {
  static const byte_packing table;
  return pack_with(bits, mask, words, table, count_of);
}

std::uint64_t pack_bits(const stretch& bits, const stretch& mask, word* words) {
#ifdef LANEPACK_X86_BITS
  if (has_bit_instructions()) return pack_in_hardware(bits, mask, words);
#endif
  return pack_bits_by_table(bits, mask, words);
}

std::uint64_t stretch::count() const {
#ifdef LANEPACK_X86_BITS
  if (has_bit_instructions()) return count_in_hardware(*this);
#endif
  return count_with(*this, count_of);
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
  return detail::arrow::stretch(reinterpret_cast<const std::uint8_t*>(words), 0, 64 * size).count();
}

}  // namespace lanepack
