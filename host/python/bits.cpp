// Moving the bits of Arrow's bitmaps, on the host: they are a 64th of a column of doubles, and a
// bit has no address for a kernel to write. See lanepack/_columns/bits.py.
#include <array>
#include <cstring>
#include <numeric>

#include "binding.hpp"

namespace lanepack::python {
namespace {

using word = std::uint64_t;

/// `size` bits of somebody's bytes, from bit `first` on.
class stretch {
 public:
  stretch(const array_of<const std::uint8_t>& bytes, std::uint64_t first, std::uint64_t size)
      : bytes_(bytes.data() + first / 8), skipped_(first % 8), size_(size) {
    if (first + size > 8 * bytes.size()) throw error("the bytes lack those bits");
  }

  std::uint64_t words() const { return (size_ + 63) / 64; }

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

unsigned count_of(word bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/// Appends to the first `at` bits of `target`, which has a word to spare. The last word gets zeros.
void copy_bits(const array_of<const std::uint8_t>& source, std::uint64_t first, std::uint64_t size,
               const array_of<word>& target, std::uint64_t at) {
  const stretch bits(source, first, size);
  if ((at + size) / 64 + 2 > target.size()) throw error("the bits do not fit");
  word* const words = target.data() + at / 64;
  word carried = at % 64 == 0 ? 0 : words[0];
  for (std::uint64_t k = 0; k < bits.words(); ++k) {
    const word next = bits[k];
    words[k] = carried | next << at % 64;
    carried = next >> 1 >> (63 - at % 64);
  }
  words[bits.words()] = carried;
}

std::uint64_t count_bits(const array_of<const word>& bits) {
  return std::accumulate(bits.data(), bits.data() + bits.size(), std::uint64_t{0},
                         [](std::uint64_t count, word each) { return count + count_of(each); });
}

/// `target` has room for the place of each bit that is set.
void find_bits(const array_of<const word>& bits, const array_of<std::int64_t>& target) {
  const word* const words = bits.data();
  std::int64_t* next = target.data();
  const std::int64_t* const end = next + target.size();
  for (std::size_t k = 0, size = bits.size(); k < size; ++k) {
    for (word left = words[k]; left != 0 && next != end; left &= left - 1)
      *next++ = static_cast<std::int64_t>(64 * k + count_of(~left & (left - 1)));
  }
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

/// Returns how many of the packed bits are set. It is inlined to get its caller's instructions.
template <class Pack, class Count>
[[gnu::always_inline]] inline std::uint64_t pack_with(const stretch bits, const word* mask,
                                                      const array_of<word>& target,
                                                      const Pack& pack, const Count& count) {
  word* const words = target.data();
  const std::uint64_t room = target.size();
  std::uint64_t at = 0;
  std::uint64_t set = 0;
  word open = 0;
  for (std::uint64_t k = 0; k < bits.words(); ++k) {
    if (at / 64 + 2 > room) throw error("the bits do not fit");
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

std::uint64_t pack_by_table(const stretch& bits, const word* mask, const array_of<word>& target) {
  static const byte_packing table;
  return pack_with(bits, mask, target, table, count_of);
}

#if defined(__x86_64__) && defined(__GNUC__)
struct bit_extraction {
  [[gnu::target("bmi2")]] word operator()(word bits, word mask) const {
    return __builtin_ia32_pext_di(bits, mask);
  }
};

[[gnu::target("bmi2,popcnt")]] std::uint64_t pack_by_pext(const stretch& bits, const word* mask,
                                                          const array_of<word>& target) {
  return pack_with(bits, mask, target, bit_extraction(),
                   [](word each) { return __builtin_popcountll(each); });
}

auto fastest_packing() {
  // Before Zen 3, AMD's PEXT is microcode.
  const bool slow = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  return __builtin_cpu_supports("bmi2") && !slow ? pack_by_pext : pack_by_table;
}
#else
auto fastest_packing() { return pack_by_table; }
#endif

/// `target` has room for as many bits as `mask` has set, and a word to spare.
auto packing(decltype(&pack_by_table) pack) {
  return [pack](const array_of<const std::uint8_t>& source, std::uint64_t first, std::uint64_t size,
                const array_of<const word>& mask, const array_of<word>& target) {
    const stretch bits(source, first, size);
    if (bits.words() > mask.size() || target.size() == 0) throw error("the mask does not fit");
    return pack(bits, mask.data(), target);
  };
}

}  // namespace

void bind_bits(nb::module_& m) {
  m.def("copy_bits", copy_bits, without_gil());
  m.def("count_bits", count_bits, without_gil());
  m.def("find_bits", find_bits, without_gil());
  m.def("pack_bits", packing(fastest_packing()), without_gil());
  m.def("pack_bits_by_table", packing(pack_by_table), without_gil());
}

}  // namespace lanepack::python
