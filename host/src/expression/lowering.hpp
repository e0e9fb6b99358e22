// Giving C's meaning the same value on every device. The functions named here are in
// cl_kernels/numbers.
#pragma once

#include "device/description.hpp"
#include "expression/rewriting.hpp"
#include "expression/typing.hpp"

namespace lanepack::detail {

/// One expression on its way to one device. Each step takes a part after the parts inside it.
struct lowering {
  const typed_syntax& tree;
  const description& device;
  rewriting text;

  /// Whether it is a double that the device holds as its bits.
  bool is_soft(const meaning& value) const { return !device.fp64 && value.kind == number::float64; }
};

/// Spells out C's conversion of `part` to `to`, where the device lacks it or leaves it undefined.
void convert(lowering& job, const node& part, const meaning& to);
/// The same for each conversion that `part` makes of its operands.
void convert_operands(lowering& job, const node& part);

/// Makes signed integers wrap, and division defined and correctly rounded.
void lower_arithmetic(lowering& job, const node& part);

/// Without fp64: computes `part` on bits, if it has to do with doubles.
void lower_doubles(lowering& job, const node& part);
/// Throws, since `user` cannot be computed on a double's bits.
[[noreturn]] void refuse_double(const typed_syntax& tree, const node& user);

}  // namespace lanepack::detail
