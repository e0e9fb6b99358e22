// lanepack compile: the transform's output as a file, for a host program in any language.
#pragma once

#include <string>

namespace lanepack::cli {

struct compile_options {
  std::string input;
  std::string output;
  std::string build_options;
  unsigned width = 0;
};

void compile(const compile_options& options);

}  // namespace lanepack::cli
