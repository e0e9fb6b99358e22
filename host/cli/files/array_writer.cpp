#include "files/array_writer.hpp"

#include <cstring>

#include "files/npy.hpp"
#include "files/safetensors.hpp"

namespace lanepack::cli {

array_writer::array_writer(const file& target, output_format format, const dtype& item,
                           const extents& row, const std::string& tensor)
    : target_(target),
      format_(format),
      widen_(format == output_format::npy && item.name == "bfloat16"),
      stored_{widen_ ? *dtype::find("float32") : item, row, 0, false, tensor} {
  if (format == output_format::safetensors) stored_.item.big_endian = false;
  stored_.shape.insert(stored_.shape.begin(), 0);
  end_ = header().size();
}

void array_writer::append(char* items, size_t count) {
  if (widen_) {
    widened_.resize(4 * count);  // A bfloat16 is the upper half of a float32; the lower stays 0.
    for (size_t i = 0; i < count; ++i) std::memcpy(&widened_[4 * i + 2], items + 2 * i, 2);
    items = widened_.data();
  }
  stored_.item.swap_bytes(items, count);
  target_.write(end_, items, count * stored_.item.size);
  end_ += count * stored_.item.size;
}

void array_writer::finish(std::uint64_t rows) {
  stored_.shape[0] = rows;
  const std::string text = header();
  target_.write(0, text.data(), text.size());
}

std::string array_writer::header() const {
  return format_ == output_format::npy ? npy_header(stored_) : safetensors_header(stored_);
}

}  // namespace lanepack::cli
