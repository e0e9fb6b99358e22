// lanepack compact: the kept items of an array in a file, as a .npy or .safetensors file.
#pragma once

#include <string>

#include "common/target_options.hpp"

namespace lanepack::cli {

/// What was not given is empty.
struct compact_options {
  std::string input;
  std::string where;
  std::string mask;
  std::string top;
  std::string by;
  std::string output;
  std::string format;
  bool indices = false;
  std::string dtype;
  bool raw = false;
  std::string tensor;
  std::string mask_tensor;
};

void compact(const target_options& target, const compact_options& options);

}  // namespace lanepack::cli
