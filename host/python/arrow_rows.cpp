// What the host does with the rows of an Arrow array that has no children: it compares and copies
// text, and copies items that are too few to be worth a kernel's launch.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>
#include <string_view>
#include <unordered_set>

#include "arrow_tree.hpp"

namespace lanepack::python {
namespace {

using places = array_of<const std::int64_t>;

template <class Item>
const Item* buffer_of(const arrow_data& data, std::size_t k) {
  return reinterpret_cast<const Item*>(data.buffers.at(k));  // NOLINT(performance-no-int-to-ptr)
}

bool bit_at(const std::uint8_t* bits, std::int64_t k) { return (bits[k / 8] >> k % 8 & 1) != 0; }

/// A null pointer if no row is null.
const std::uint8_t* bitmap_of(const arrow_data& data) {
  return data.null_count == 0 ? nullptr : buffer_of<std::uint8_t>(data, 0);
}

template <class Offset>
class texts_by_offsets {
 public:
  explicit texts_by_offsets(const arrow_data& data)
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
  explicit texts_by_views(const arrow_data& data) : data_(data), views_(buffer_of<view>(data, 1)) {}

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

  const arrow_data& data_;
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
  void find(const arrow_data& data, std::int64_t first, const std::optional<places>& at,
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

/// Builds an array of the rows that lie `at` so many after `first`. It starts with their bitmap.
class row_copy {
 public:
  row_copy(const arrow_data& data, std::int64_t first, const places& at)
      : first_(first),
        at_(at.data()),
        size_(at.size()),
        made_{static_cast<std::int64_t>(size_), 0, 0, data.buffers, {}, data.dictionary, memory_} {
    made_.buffers.at(0) = 0;
    if (const std::uint8_t* const valid = bitmap_of(data))
      made_.null_count = made_.length - take_bits(0, valid);
  }

  static arrow_data bools(const arrow_data& data, std::int64_t first, const places& at) {
    row_copy rows(data, first, at);
    rows.take_bits(1, buffer_of<std::uint8_t>(data, 1));
    return std::move(rows.made_);
  }

  /// Further buffers, which views point into, are shared.
  static arrow_data items(const arrow_data& data, std::int64_t first, const places& at,
                          std::size_t width) {
    row_copy rows(data, first, at);
    if (data.buffers.size() > 2) rows.memory_->shared = data.owner;
    const char* const source = buffer_of<char>(data, 1);
    char* const target = rows.new_buffer<char>(1, rows.size_ * width);
    // A length that the compiler knows makes a move of the call.
    const auto copy = [&](auto bytes) {
      for (std::size_t k = 0; k < rows.size_; ++k)
        std::memcpy(target + k * bytes, source + rows.row(k) * bytes, bytes);
    };
    if (width == 4)
      copy(std::integral_constant<std::size_t, 4>());
    else if (width == 8)
      copy(std::integral_constant<std::size_t, 8>());
    else if (width != 0)
      copy(width);
    return std::move(rows.made_);
  }

  template <class Offset>
  static arrow_data texts(const arrow_data& data, std::int64_t first, const places& at) {
    row_copy rows(data, first, at);
    const texts_by_offsets<Offset> source(data);
    auto* const offsets = rows.new_buffer<Offset>(1, rows.size_ + 1);
    offsets[0] = 0;
    for (std::size_t k = 0; k < rows.size_; ++k)
      offsets[k + 1] = offsets[k] + static_cast<Offset>(source[rows.row(k)].size());
    char* const target = rows.new_buffer<char>(2, offsets[rows.size_]);
    for (std::size_t k = 0; k < rows.size_; ++k)
      source[rows.row(k)].copy(target + offsets[k], std::string_view::npos);
    return std::move(rows.made_);
  }

 private:
  struct release {
    void operator()(void* buffer) const { ::operator delete(buffer); }
  };
  struct memory {
    std::array<std::unique_ptr<void, release>, 3> buffers;
    std::shared_ptr<void> shared;
  };

  std::int64_t row(std::size_t k) const { return first_ + at_[k]; }

  template <class Item>
  Item* new_buffer(std::size_t k, std::size_t size) {
    memory_->buffers.at(k).reset(::operator new(size * sizeof(Item)));
    made_.buffers.at(k) = address_of(memory_->buffers[k].get());
    return static_cast<Item*>(memory_->buffers[k].get());
  }

  /// Returns how many of them are set.
  std::int64_t take_bits(std::size_t buffer, const std::uint8_t* source) {
    auto* const target = new_buffer<std::uint64_t>(buffer, (size_ + 63) / 64);
    std::int64_t set = 0;
    for (std::size_t start = 0; start < size_; start += 64) {
      std::uint64_t word = 0;
      for (std::size_t k = start; k < std::min(start + 64, size_); ++k) {
        const bool bit = bit_at(source, row(k));
        word |= std::uint64_t{bit} << k % 64;
        set += bit ? 1 : 0;
      }
      target[start / 64] = word;
    }
    return set;
  }

  std::int64_t first_;
  const std::int64_t* at_;
  std::size_t size_;
  std::shared_ptr<memory> memory_ = std::make_shared<memory>();
  arrow_data made_;
};

}  // namespace

void bind_arrow_rows(nb::module_& m) {
  nb::class_<text_set>(m, "TextSet")
      .def(nb::init<const std::vector<nb::bytes>&>())
      .def("find_by_offsets", &text_set::find<texts_by_offsets<std::int32_t>>, without_gil())
      .def("find_by_large_offsets", &text_set::find<texts_by_offsets<std::int64_t>>, without_gil())
      .def("find_by_views", &text_set::find<texts_by_views>, without_gil());
  m.def("take_bools", row_copy::bools);
  m.def("take_items", row_copy::items);
  m.def("take_texts", row_copy::texts<std::int32_t>, without_gil());
  m.def("take_large_texts", row_copy::texts<std::int64_t>, without_gil());
}

}  // namespace lanepack::python
