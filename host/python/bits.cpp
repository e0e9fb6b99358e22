// Moving the bits of Arrow's bitmaps, on the host: they are a 64th of a column of doubles, and a
// bit has no address for a kernel to write. See lanepack/_tables/bits.py.
#include <nanobind/ndarray.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>

#include "binding.hpp"

namespace lanepack::python {
namespace {

using word = std::uint64_t;
template <class Item>
using array_of = nb::ndarray<Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// `target` is zero from bit `at` on, and has a word to spare.
void put(word* target, std::uint64_t at, word bits) {
  target[at / 64] |= bits << at % 64;
  target[at / 64 + 1] = bits >> 1 >> (63 - at % 64);
}

void copy_bits(const array_of<const std::uint8_t>& source, std::uint64_t first, std::uint64_t size,
               const array_of<word>& target, std::uint64_t at) {
  if (first + size > 8 * source.size() || (at + size) / 64 + 2 > target.size())
    throw error("the bits do not fit");
  // Seven bytes at a time, so that one word holds them at any offset.
  for (std::uint64_t done = 0; done < size; done += 56) {
    const std::uint64_t byte = (first + done) / 8;
    word bits = 0;
    if (byte + sizeof(bits) <= source.size()) {
      std::memcpy(&bits, source.data() + byte, sizeof(bits));
    } else {
      std::memcpy(&bits, source.data() + byte, source.size() - byte);
    }
    const word wanted = (word{1} << std::min<std::uint64_t>(size - done, 56)) - 1;
    put(target.data(), at + done, bits >> first % 8 & wanted);
  }
}

std::uint64_t count_bits(const array_of<const word>& bits) {
  std::uint64_t count = 0;
  for (size_t k = 0; k < bits.size(); ++k) count += std::bitset<64>(bits.data()[k]).count();
  return count;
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
};

/// `target` has room for as many bits as `mask` has set.
void pack_bits(const array_of<const word>& source, const array_of<const word>& mask,
               const array_of<word>& target) {
  static const byte_packing table;
  if (source.size() != mask.size()) throw error("the mask does not fit");
  const auto* const from = reinterpret_cast<const std::uint8_t*>(source.data());
  const auto* const kept = reinterpret_cast<const std::uint8_t*>(mask.data());
  std::uint64_t at = 0;
  for (size_t first = 0; first < mask.nbytes(); first += sizeof(word)) {
    word bits = 0;
    unsigned count = 0;
#pragma GCC unroll 8
    for (size_t k = 0; k < sizeof(word); ++k) {
      bits |= word{table.packed[kept[first + k]][from[first + k]]} << count;
      count += table.count[kept[first + k]];
    }
    if (at / 64 + 2 > target.size()) throw error("the bits do not fit");
    put(target.data(), at, bits);
    at += count;
  }
}

}  // namespace

void bind_bits(nb::module_& m) {
  m.def("copy_bits", copy_bits, without_gil());
  m.def("count_bits", count_bits, without_gil());
  m.def("pack_bits", pack_bits, without_gil());
}

}  // namespace lanepack::python
