// Bitmaps in NumPy's arrays. See lanepack/_columns/bits.py.
#include <bitset>

#include "binding.hpp"

namespace lanepack::python {
namespace {

using word = std::uint64_t;

void append(const std::optional<array_of<const std::uint8_t>>& source, std::uint64_t first,
            std::uint64_t size, const array_of<word>& target, std::uint64_t at) {
  if (source && first + size > 8 * source->size()) throw error("the bytes lack those bits");
  if ((at + size) / 64 + 2 > target.size()) throw error("the bits do not fit");
  append_bits(source ? source->data() : nullptr, first, size, target.data(), at);
}

/// `target` has room for the place of each bit that is set.
void find_bits(const array_of<const word>& bits, const array_of<std::int64_t>& target) {
  const word* const words = bits.data();
  std::int64_t* next = target.data();
  const std::int64_t* const end = next + target.size();
  for (std::size_t k = 0, size = bits.size(); k < size; ++k) {
    for (word left = words[k]; left != 0 && next != end; left &= left - 1)
      *next++ = static_cast<std::int64_t>(64 * k + std::bitset<64>(~left & (left - 1)).count());
  }
}

}  // namespace

void bind_bits(nb::module_& m) {
  m.def("append_bits", append, nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
        without_gil());
  m.def(
      "count_bits",
      [](const array_of<const word>& bits) { return count_bits(bits.data(), bits.size()); },
      without_gil());
  m.def("find_bits", find_bits, without_gil());
}

}  // namespace lanepack::python
