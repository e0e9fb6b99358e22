// The .safetensors format.
#pragma once

#include "files/array_file.hpp"
#include "files/tensor_choice.hpp"

namespace lanepack::cli {

/// The one key of a header that is not a tensor's name.
constexpr const char* safetensors_metadata = "__metadata__";

array_layout read_safetensors_header(const file& source, const tensor_choice& choice);

/// For a file of this one tensor. The length does not depend on the size of the first axis.
std::string safetensors_header(const array_layout& layout);

}  // namespace lanepack::cli
