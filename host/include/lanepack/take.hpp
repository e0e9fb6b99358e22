// Gathering items by their indices, as NumPy's take.
#pragma once

#include <cstdint>

#include "lanepack/engine.hpp"
#include "lanepack/result.hpp"

namespace lanepack {

/// What becomes of an index that is out of range.
enum class index_mode {
  raise,  ///< A negative one counts from the end. For any other, waiting throws `invalid_data`.
  wrap,   ///< It is taken modulo the size.
  clip,   ///< It becomes the first or the last.
};

/// To take along an axis, `row` is the product of the later extents, and `blocks` of the earlier.
struct take_options {
  index_mode mode = index_mode::raise;
  /// Consecutive items that an index stands for.
  std::uint64_t row = 1;
  /// Equal parts of the input, from each of which the same rows are taken.
  std::uint64_t blocks = 1;
};

/// Writes `input[indices[k]]` for each `k`. Indices are integers of any type, and a length on the
/// device is theirs. `output` overlaps neither array.
pending take(const call& on, const span& input, const span& indices, const span& output,
             const take_options& options = {});

}  // namespace lanepack
