// The .safetensors format.
#pragma once

#include "files/array_file.hpp"

namespace lanepack::cli {

/// Describes the only tensor or, among several, the one named `tensor`.
array_layout read_safetensors_header(const file& source, const std::string& tensor);

}  // namespace lanepack::cli
