#include "support/device_array.hpp"

namespace lanepack::test {
namespace {

constexpr size_t fence = 256;
constexpr unsigned char filler = 0xa5;

std::vector<unsigned char> fenced(const void* contents, size_t bytes, size_t capacity, size_t at) {
  std::vector<unsigned char> all(at + capacity + fence, filler);
  if (bytes != 0) std::memcpy(all.data() + at, contents, bytes);
  return all;
}

}  // namespace

fenced_bytes::fenced_bytes(const engine& owner, const type& item, const void* contents, size_t size,
                           size_t capacity, size_t skew)
    : owner_(owner),
      initial_(fenced(contents, size * item.size(), capacity * item.size(), fence + skew)),
      memory_(owner.upload(initial_)),
      items_(memory_, item, fence + skew, capacity) {}

testing::AssertionResult fenced_bytes::holds(const void* wanted, size_t size) const {
  if (size > items_.size())
    return testing::AssertionFailure() << "no room for " << size << " items";
  const size_t item = items_.item_type().size();
  const size_t at = items_.byte_offset();
  auto expected = initial_;
  if (size != 0) std::memcpy(expected.data() + at, wanted, size * item);
  const auto actual = owner_.download<unsigned char>(span_of<unsigned char>(memory_));
  if (actual == expected) return testing::AssertionSuccess();

  const size_t byte =
      std::mismatch(actual.begin(), actual.end(), expected.begin()).first - actual.begin();
  if (byte < at) return testing::AssertionFailure() << "a byte before the array was written";
  const size_t index = (byte - at) / item;
  const auto bytes_of = [&](const std::vector<unsigned char>& all) {
    const unsigned char* first = all.data() + at + index * item;
    return testing::PrintToString(
        std::vector<int>(first, std::min(first + item, all.data() + all.size())));
  };
  return testing::AssertionFailure() << "item " << index << " of " << size << " has the bytes "
                                     << bytes_of(actual) << ", not " << bytes_of(expected);
}

}  // namespace lanepack::test
