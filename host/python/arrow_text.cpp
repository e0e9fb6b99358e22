// Comparing the texts of an Arrow array, which the host does.
#include <bitset>
#include <cstring>
#include <string_view>
#include <unordered_set>

#include "binding.hpp"

namespace lanepack::python {
namespace {

using places = array_of<const std::int64_t>;

template <class Item>
const Item* buffer_of(const arrow_chunk& data, std::size_t k) {
  return static_cast<const Item*>(data.buffers.at(k));
}

bool bit_at(const std::uint8_t* bits, std::int64_t k) { return (bits[k / 8] >> k % 8 & 1) != 0; }

/// A null pointer if no row is null.
const std::uint8_t* bitmap_of(const arrow_chunk& data) {
  return data.null_count == 0 ? nullptr : buffer_of<std::uint8_t>(data, 0);
}

template <class Offset>
class texts_by_offsets {
 public:
  explicit texts_by_offsets(const arrow_chunk& data)
      : offsets_(buffer_of<Offset>(data, 1)), bytes_(buffer_of<char>(data, 2)) {}

  std::string_view operator[](std::int64_t row) const {
    return {bytes_ + offsets_[row], static_cast<std::size_t>(offsets_[row + 1] - offsets_[row])};
  }

 private:
  const Offset* offsets_;
  const char* bytes_;
};

/// Under a null, a view may point anywhere.
class texts_by_views {
 public:
  explicit texts_by_views(const arrow_chunk& data)
      : data_(data), views_(buffer_of<view>(data, 1)) {}

  std::string_view operator[](std::int64_t row) const {
    const view& own = views_[row];
    if (own.length <= longest_inline) return {reinterpret_cast<const char*>(&own) + 4, own.length};
    return {buffer_of<char>(data_, std::size_t{2} + own.buffer) + own.offset, own.length};
  }

 private:
  /// A short text takes the place of the last three.
  struct view {
    std::uint32_t length, prefix, buffer, offset;
  };
  static constexpr std::uint32_t longest_inline = 12;

  const arrow_chunk& data_;
  const view* views_;
};

class text_set {
 public:
  explicit text_set(const std::vector<nb::bytes>& texts) {
    for (const nb::bytes& text : texts) held_.emplace_back(text.c_str(), text.size());
    all_.insert(held_.begin(), held_.end());
    for (const std::string_view text : all_) marks_[mark_of(text)] = true;
  }
  text_set(const text_set&) = delete;
  text_set& operator=(const text_set&) = delete;

  /// A flag for each row from `first` on, or for those that lie `at` so many rows after it.
  template <class Texts>
  void find(const arrow_chunk& data, std::int64_t first, const std::optional<places>& at,
            const array_of<bool>& found) const {
    const Texts texts(data);
    const std::uint8_t* const valid = bitmap_of(data);
    const std::int64_t* const rows = at ? at->data() : nullptr;
    bool* const flags = found.data();
    for (std::size_t k = 0, size = found.size(); k < size; ++k) {
      const std::int64_t row = first + (rows != nullptr ? rows[k] : static_cast<std::int64_t>(k));
      flags[k] = (valid == nullptr || bit_at(valid, row)) && has(texts[row]);
    }
  }

 private:
  bool has(std::string_view text) const {
    if (held_.size() == 1) return text == held_[0];
    return marks_[mark_of(text)] && all_.count(text) != 0;
  }

  /// A quick hash of the length and of the two ends, by which most texts need no search.
  static std::size_t mark_of(std::string_view text) {
    std::uint32_t head = text.empty() ? 0 : static_cast<unsigned char>(text.back());
    std::uint32_t tail = 0;
    if (text.size() >= 4) {
      std::memcpy(&head, text.data(), 4);
      std::memcpy(&tail, text.data() + text.size() - 4, 4);
    }
    return ((std::uint64_t{head} << 32 | tail) + text.size()) * 0x9e3779b97f4a7c15 >>
           (64 - mark_bits);
  }

  static constexpr unsigned mark_bits = 16;
  std::bitset<std::size_t{1} << mark_bits> marks_;

  std::vector<std::string> held_;
  std::unordered_set<std::string_view> all_;
};

}  // namespace

void bind_arrow_text(nb::module_& m) {
  nb::class_<text_set>(m, "TextSet")
      .def(nb::init<const std::vector<nb::bytes>&>())
      .def("find_by_offsets", &text_set::find<texts_by_offsets<std::int32_t>>, without_gil())
      .def("find_by_large_offsets", &text_set::find<texts_by_offsets<std::int64_t>>, without_gil())
      .def("find_by_views", &text_set::find<texts_by_views>, without_gil());
}

}  // namespace lanepack::python
