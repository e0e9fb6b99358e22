// The options that every command takes.
#pragma once

#include <string>

#include "lanepack/engine.hpp"

namespace lanepack::cli {

/// --device, --backend and --width. What is left empty, the library reads from the environment.
struct target_options {
  std::string device;
  variant forced;

  engine make_engine() const { return engine(find_device(device), forced); }
};

}  // namespace lanepack::cli
