// An array in a file of any format that `compact` reads.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "files/dtype.hpp"
#include "files/file.hpp"

namespace lanepack::cli {

using extents = std::vector<std::uint64_t>;

std::uint64_t product(const extents& shape);
/// As Python prints a tuple: "()", "(3,)", "(3, 4)".
std::string shape_text(const extents& shape);
/// Throws unless `listed` is a shape whose items can be counted, in bytes, in 64 bits.
extents parse_shape(const file& source, const nlohmann::json& listed);

/// What a header says.
struct array_layout {
  dtype item;
  extents shape;
  std::uint64_t offset = 0;
  bool fortran_order = false;
  std::string tensor = {};  // Its name, in a format that has names.

  std::uint64_t size() const { return product(shape); }
  std::uint64_t bytes() const { return size() * item.size; }
};

/// The file is known to hold all that the layout describes.
struct array_file {
  file source;
  array_layout layout;

  /// Those that follow the array.
  std::uint64_t spare_bytes() const { return source.size() - layout.offset - layout.bytes(); }
  /// Reads items in the order they are stored: in the host's byte order, and a bool as 0 or 1.
  void read(std::uint64_t first, size_t count, char* items) const;
};

}  // namespace lanepack::cli
