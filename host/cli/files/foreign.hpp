// Formats that `compact` does not read, but can name.
#pragma once

#include <string_view>

#include "files/file.hpp"

namespace lanepack::cli {

struct foreign_format {
  std::string_view magic;
  const char* name;
  const char* advice;
  /// Tells the format from raw items that start with its magic. Null if that is too long to occur
  /// by chance.
  bool (*has_structure)(const file& source, std::string_view start) = nullptr;
};

/// The format whose magic the file starts with, or null.
const foreign_format* find_foreign(std::string_view start);

}  // namespace lanepack::cli
