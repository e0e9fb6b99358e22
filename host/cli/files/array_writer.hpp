// Writing an array whose first axis grows as items arrive.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "files/array_file.hpp"
#include "files/output_format.hpp"

namespace lanepack::cli {

/// In .npy, bfloat16 becomes float32, since NumPy lacks it. .safetensors is always little-endian.
class array_writer {
 public:
  /// `row` is the shape after the first axis. Only .safetensors keeps the name `tensor`.
  array_writer(const file& target, output_format format, const dtype& item, const extents& row,
               const std::string& tensor);

  /// Takes items in the host's byte order, and may overwrite them.
  void append(char* items, size_t count);
  /// Writes the header.
  void finish(std::uint64_t rows);

 private:
  std::string header() const;

  const file& target_;
  output_format format_;
  bool widen_;
  array_layout stored_;
  std::uint64_t end_ = 0;
  std::vector<char> widened_;
};

}  // namespace lanepack::cli
