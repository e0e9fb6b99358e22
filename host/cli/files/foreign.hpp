// Magic numbers, and the formats that `compact` does not read but can name by them.
#pragma once

#include <cstdint>
#include <string_view>

#include "files/file.hpp"

namespace lanepack::cli {

/// Enough of a format's fixed bits that raw items are most unlikely to have them all.
struct magic_number {
  std::string_view start;       // A question mark stands for any byte.
  std::uint64_t zero_bits = 0;  // In the next eight bytes, as a little-endian number.
  std::string_view end = {};

  /// `head` is the start of `source`.
  bool matches(const file& source, std::string_view head) const;
};

struct foreign_format {
  magic_number magic;
  const char* name;
  const char* advice;
};

/// The format whose magic number the file has, or null.
const foreign_format* find_foreign(const file& source, std::string_view head);

}  // namespace lanepack::cli
