// Picking one of the named arrays that a file holds.
#pragma once

#include <string>
#include <vector>

#include "files/file.hpp"

namespace lanepack::cli {

struct tensor_choice {
  std::string name;  // Empty if none was given.
  const char* option = "--tensor";
  /// The name was given for another file, so it only serves to pick among several.
  bool borrowed = false;

  /// The place of the chosen one in `names`. Throws, with a listing, if there is none.
  size_t among(const std::vector<std::string>& names, const file& source) const;
};

/// As a JSON string, so that a name from a file cannot disturb a terminal or a header.
std::string in_quotes(const std::string& name);

}  // namespace lanepack::cli
