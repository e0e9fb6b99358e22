// The arrays that lanepack compact reads: its input, and any mask.
#pragma once

#include <optional>

#include "compact/compact.hpp"
#include "files/array_file.hpp"
#include "files/output_file.hpp"
#include "files/output_format.hpp"

namespace lanepack::cli {

struct operands {
  array_file input;
  /// As in NumPy, it has the input's shape, or that of its leading axes.
  std::optional<array_file> mask;
  /// Whether the output is the file of one of them.
  bool replaced = false;
};

/// Throws if writing `output` in `format` would lose more than an array that it is made from.
operands open_operands(const compact_options& options, const output_file& output,
                       output_format format);

}  // namespace lanepack::cli
