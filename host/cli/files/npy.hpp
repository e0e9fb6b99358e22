// NumPy's .npy format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "files/array_file.hpp"

namespace lanepack::cli {

constexpr std::string_view npy_magic = "\x93NUMPY";

/// NumPy stores bfloat16 as two opaque bytes, which only a `declared` type gives a meaning.
array_layout read_npy_header(const file& source, const std::optional<dtype>& declared);

/// As `numpy.save` writes it for C order. The length does not depend on the size of the first axis.
std::string npy_header(const array_layout& layout);

}  // namespace lanepack::cli
