// The types of items in files, under the names that each format gives them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "lanepack/type.hpp"

namespace lanepack::cli {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "the file code needs a little-endian host");

struct dtype {
  std::string_view name;         // As NumPy prints it.
  std::string_view code;         // As in a .npy header, after the byte order.
  std::string_view safetensors;  // As in a .safetensors header.
  std::string_view opencl;
  size_t size = 1;
  bool big_endian = false;

  /// Takes NumPy's name or code, after an optional byte order: "float32" or ">f4". Other formats'
  /// names mean other things to NumPy: "U32" is text, and "float" has 64 bits.
  static std::optional<dtype> find(std::string_view text);
  static std::optional<dtype> find_in_safetensors(std::string_view text);
  /// NumPy's names, for messages.
  static std::string list();

  type item_type() const { return type(std::string(opencl)); }
  /// Turns `count` items from the file's byte order to the host's, or back.
  void swap_bytes(char* items, size_t count) const;

  /// Calls `loop` with `size` as a compile-time constant, so that it moves whole items.
  template <class Loop>
  void with_constant_size(const Loop& loop) const {
    if (size == 1) return loop(std::integral_constant<size_t, 1>());
    if (size == 2) return loop(std::integral_constant<size_t, 2>());
    if (size == 4) return loop(std::integral_constant<size_t, 4>());
    loop(std::integral_constant<size_t, 8>());
  }
};

}  // namespace lanepack::cli
