#include "files/dtype.hpp"

#include <algorithm>

namespace lanepack::cli {
namespace {

constexpr dtype known[] = {
    {"uint8", "u1", "U8", "uchar", 1},     {"int8", "i1", "I8", "char", 1},
    {"uint16", "u2", "U16", "ushort", 2},  {"int16", "i2", "I16", "short", 2},
    {"uint32", "u4", "U32", "uint", 4},    {"int32", "i4", "I32", "int", 4},
    {"uint64", "u8", "U64", "ulong", 8},   {"int64", "i8", "I64", "long", 8},
    {"float16", "f2", "F16", "half", 2},   {"float32", "f4", "F32", "float", 4},
    {"float64", "f8", "F64", "double", 8}, {"bfloat16", "V2", "BF16", "bfloat16", 2},
    {"bool", "b1", "BOOL", "uchar", 1},
};

}  // namespace

std::optional<dtype> dtype::find(std::string_view text) {
  const bool big_endian = text.substr(0, 1) == ">";
  if (text.find_first_of("<>|=") == 0) text.remove_prefix(1);
  for (dtype candidate : known) {
    if (text == candidate.name || text == candidate.code) {
      candidate.big_endian = big_endian && candidate.size > 1;
      return candidate;
    }
  }
  return std::nullopt;
}

std::optional<dtype> dtype::find_in_safetensors(std::string_view text) {
  for (const dtype& candidate : known) {
    if (text == candidate.safetensors) return candidate;
  }
  return std::nullopt;
}

std::string dtype::list() {
  std::string names;
  for (const dtype& each : known) names += (names.empty() ? "" : ", ") + std::string(each.name);
  return names;
}

void dtype::swap_bytes(char* items, size_t count) const {
  if (!big_endian) return;
  with_constant_size([&](auto bytes) {
    for (char* item = items; item != items + count * bytes; item += bytes) {
      std::reverse(item, item + bytes);
    }
  });
}

}  // namespace lanepack::cli
