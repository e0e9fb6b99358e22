// What Intel's compiler makes of OpenCL C's arithmetic, for every type and width, against plain
// C++.
#include <random>

#include "shim/layer/intel/fixture.hpp"
#include "simulator/execute/numbers.hpp"

namespace lanepack::detail {
namespace {

using simulator::half;
using simulator::int128;
using simulator::uint128;

constexpr size_t rows = 4000, group_size = 40;  // So the last subgroup may be short.

/// Any bits, short numbers, and numbers beside a power of two.
template <class T>
std::vector<T> operands(std::mt19937_64& random) {
  std::vector<T> all(rows);
  for (T& each : all) {
    const unsigned kind = random() % 4, place = random() % (8 * sizeof(T));
    std::uint64_t bits = kind == 1   ? random() >> (63 - place)
                         : kind == 2 ? (std::uint64_t{1} << place) + random() % 3 - 1
                                     : random();
    if (random() % 2) bits = -bits;
    each = simulator::load<T>(&bits);
    if constexpr (!std::is_integral_v<T>) {
      const double usual = std::ldexp(double(std::int64_t(random())), int(random() % 12) - 69);
      if (kind == 3) each = simulator::convert<T, false>(usual);
      if (kind == 2) each = simulator::convert<T, false>(double(random() % 9) / 2 - 2);
    }
  }
  return all;
}

/// Calls `check` with each work-item's operands and its row of results.
template <class T, class Check>
void check_rows(const std::string& type, size_t columns, Check check) {
  for (const int width : {8, 16, 32}) {
    SCOPED_TRACE(type + " at width " + std::to_string(width));
    std::mt19937_64 random(width);
    const auto xs = operands<T>(random), ys = operands<T>(random), zs = operands<T>(random);
    const buffer out = upload(std::vector<T>(rows * columns));
    const auto kernel =
        kernel_in("arithmetic.cl", ("of_" + type).c_str(),
                  "-cl-fp32-correctly-rounded-divide-sqrt -DWIDTH=" + std::to_string(width));
    launch(kernel, {group_size, 1}, rows / group_size, {out, upload(xs), upload(ys), upload(zs)});
    const std::vector<T> got = download<T>(out);
    for (size_t k = 0; k < rows && !testing::Test::HasFailure(); ++k) {
      check(xs[k], ys[k], zs[k], &got[k * columns]);
    }
  }
}

template <class T>
std::vector<T> integer_row(T x, T y, T z) {
  using U = std::make_unsigned_t<T>;
  constexpr unsigned bits = 8 * sizeof(T);
  const auto held = [](int128 value) {
    return std::clamp<int128>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  };
  const auto rounded = [&](bool up) {
    auto near = float(x);
    if (up && int128(near) < x) near = std::nextafter(near, INFINITY);
    if (!up && (x > 0 ? int128(near) > x : int128(near) < x)) near = std::nextafter(near, 0.0F);
    return held(int128(near));
  };
  // NOLINTNEXTLINE(bugprone-signed-char-misuse)
  const int128 a = x, b = y, divisor = y == 0 || y == T(-1) ? 7 : y;
  const uint128 product = uint128(a) * uint128(b), own = U(x);
  const unsigned by = U(y) % bits;
  unsigned zeros = 0;
  while (zeros < bits && !(own >> (bits - 1 - zeros))) ++zeros;
  // clang-format off
  const int128 row[] = {
      a + b + z, a - b, int128(product + z), a / divisor, a % divisor, int128(product >> bits),
      held(a + b), held(a - b), (a + b) >> 1, (a + (b & ~2) + 1) >> 1, a < 0 ? -a : a, a < b ? b - a : a - b,
      std::min(x, y), std::max(x, z), x < y ? z : x, int128(own << by), a >> by,
      int128(own << by | own >> (bits - by)), zeros, __builtin_popcountll(U(x)), (x & ~z) | (y & z),
      (x & ~y) ^ z, rounded(false), rounded(true), std::clamp<int128>(a, 0, 255)};
  // clang-format on
  return {std::begin(row), std::end(row)};
}

template <class T>
void check_integers(const char* type) {
  const size_t columns = integer_row<T>(0, 0, 0).size();
  check_rows<T>(type, columns, [&](T x, T y, T z, const T* got) {
    EXPECT_EQ(std::vector<T>(got, got + columns), integer_row(x, y, z))
        << +x << ", " << +y << ", " << +z;
  });
}

TEST(arithmetic, of_integers) {
  check_integers<cl_char>("char");
  check_integers<cl_uchar>("uchar");
  check_integers<cl_short>("short");
  check_integers<cl_ushort>("ushort");
  check_integers<std::int32_t>("int");
  check_integers<std::uint32_t>("uint");
  check_integers<std::int64_t>("long");
  check_integers<std::uint64_t>("ulong");
}

double as_half_toward_zero(double x) {
  if (!std::isfinite(x) || x == 0) return x;
  const double step = std::ldexp(1, std::max(std::ilogb(x), -14) - 10);
  return std::clamp(std::trunc(x / step) * step, -65504.0, 65504.0);
}

/// `fraction` and `least` are the type's bits of fraction and its least normal exponent.
template <class T>
void check_reals(const char* type, int fraction, int least) {
  using exact = std::conditional_t<std::is_same_v<T, half>, double, T>;
  check_rows<T>(type, 18, [&](T given_x, T given_y, T given_z, const T* got) {
    const exact x = given_x, y = given_y, z = given_z;
    const int loose = std::is_same_v<T, half>;
    const int whole =
        std::isnan(x) ? 0 : int(std::clamp<double>(std::rint(x), INT32_MIN, INT32_MAX));
    // Each with the units in the last place by which OpenCL lets it differ.
    // clang-format off
    const std::pair<double, int> row[] = {
        {x + y, 0}, {x * y, 0}, {std::fma(x, y, z), 0}, {x / y, loose}, {std::sqrt(x), loose},
        {std::floor(x), 0}, {std::ceil(x), 0}, {std::rint(x), 0}, {std::trunc(x), 0},
        {x != x ? y : y != y ? x : std::min(x, y), 0}, {x < y ? z : -x, 0}, {whole % 1000, 0},
        {as_half_toward_zero(x), 0}, {std::exp(double(x)), 3}, {std::log(double(x)), 3},
        {std::sin(double(x)), 4}, {std::cos(double(x)), 4}, {std::atan(double(x)), 5}};
    // clang-format on
    for (size_t k = 0; k < std::size(row); ++k) {
      const double expected = simulator::convert<T, false>(row[k].first), found = got[k];
      if (found == expected || (std::isnan(found) && std::isnan(expected))) continue;
      const int exponent = std::isfinite(expected) ? std::max(std::ilogb(expected), least) : least;
      EXPECT_LE(std::abs(found - expected), std::ldexp(row[k].second, exponent - fraction))
          << std::hexfloat << "column " << k << " of " << x << ", " << y << ", " << z << " is "
          << found << ", not " << expected;
    }
  });
}

TEST(arithmetic, of_halves) { check_reals<half>("half", 10, -14); }

TEST(arithmetic, of_floats) { check_reals<float>("float", 23, -126); }

TEST(arithmetic, of_doubles) {
  if (!query<cl_device_fp_config>("fp64", clGetDeviceInfo, bench().device,
                                  CL_DEVICE_DOUBLE_FP_CONFIG)) {
    GTEST_SKIP() << "the GPU has no doubles";
  }
  check_reals<double>("double", 52, -1022);
}

}  // namespace
}  // namespace lanepack::detail
