// cl_khr_fp16, on every half, against arithmetic in double.
#include <CL/cl_half.h>

#include <cmath>
#include <random>

#include "shim/transform/fixture.hpp"

namespace lanepack::detail {
namespace {

using halves = transformed;

double value_of_half(cl_half bits) { return cl_half_to_float(bits); }

double next_after(cl_half from, double to) {
  const double a = value_of_half(from);
  if (std::isnan(a) || std::isnan(to)) return NAN;
  if (a == to) return to;
  if (a == 0) return std::copysign(0x1p-24, to);
  return value_of_half(from + (std::abs(to) > std::abs(a) && a * to > 0 ? 1 : -1));
}

/// In the order of halves.cl.
std::array<double, 16> results_of(cl_half first, cl_half second) {
  const double a = value_of_half(first);
  const double b = value_of_half(second);
  const double saturated = std::isnan(a) ? 0 : std::isinf(a) ? NAN : std::trunc(a);
  double whole = 0;
  const double part = std::modf(a, &whole);
  return {a + b,
          a * b,
          a / b,
          -a,
          b - b * 0,
          std::sqrt(a),
          std::fmax(a, b),
          a < b ? 1.0 : 0.0,
          a > b ? b : a,
          value_of_half(cl_half_from_float(static_cast<float>(a) * 1.0009F, CL_HALF_RTZ)),
          value_of_half(cl_half_from_double(3 * saturated, CL_HALF_RTP)),
          next_after(first, b),
          next_after(first, b),
          std::isfinite(a) && std::abs(a) >= 0x1p-14 ? 1.0 : 0.0,
          part,
          whole};
}

TEST_F(halves, round_as_they_should) {
  constexpr size_t count = 1 << 16;
  std::vector<cl_half> in(2 * count);
  std::minstd_rand random;
  for (size_t k = 0; k < count; ++k) {
    in[2 * k] = k;
    in[2 * k + 1] = random() | 0x200;  // Quiet, if it is a NaN.
  }
  const buffer out = upload(std::vector<cl_half>(16 * count));
  launch(kernel_of(transformed_program(source_in("halves.cl"), "-Werror"), "halves"), {64, 1},
         count / 64, {upload(in), out});
  const auto actual = download<cl_half>(out);
  for (size_t k = 0; k < count; ++k) {
    const auto expected = results_of(in[2 * k], in[2 * k + 1]);
    for (size_t n = 0; n < expected.size(); ++n) {
      const double right = value_of_half(cl_half_from_double(expected[n], CL_HALF_RTE));
      const double given = value_of_half(actual[16 * k + n]);
      const bool overflows = n == 10 && std::isinf(value_of_half(in[2 * k]));
      ASSERT_TRUE(given == right || (std::isnan(given) && std::isnan(right)) || overflows)
          << "result " << n << " of " << value_of_half(in[2 * k]) << " and "
          << value_of_half(in[2 * k + 1]) << " is " << given << ", not " << right;
    }
  }
}

}  // namespace
}  // namespace lanepack::detail
