// Widened code calls the driver's functions on vectors where the source has scalars, and those must
// agree. Some of PoCL's do not, on some CPUs.
#include <cmath>
#include <random>
#include <sstream>

#include "shim/transform/fixture.hpp"

namespace lanepack::detail {
namespace {

/// The sample has only these, which have been wrong.
constexpr const char* suspects = "fmod(x,y) remainder(x,y) pow(x,y) pown(x,n) powr(x,y) rootn(x,n)";
constexpr const char* on_floats =
    "acos(x) acosh(x) acospi(x) asin(x) asinh(x) asinpi(x) atan(x) atan2(x,y) atanh(x) atanpi(x) "
    "atan2pi(x,y) cbrt(x) ceil(x) copysign(x,y) cos(x) cosh(x) cospi(x) erf(x) erfc(x) exp(x) "
    "exp2(x) exp10(x) expm1(x) fdim(x,y) floor(x) fma(x,y,z) fmax(x,y) fmin(x,y) hypot(x,y) "
    "ilogb(x) ldexp(x,60*n) lgamma(fabs(x)) log(x) log2(x) log10(x) log1p(x) logb(x) maxmag(x,y) "
    "minmag(x,y) nextafter(x,y) rint(x) round(x) rsqrt(x) "
    "sin(x) sinh(x) sinpi(x) sqrt(x) tan(x) tanh(x) tanpi(x) tgamma(x) trunc(x) degrees(x) sign(x) "
    "step(x,y) isnormal(x)+2*isfinite(y)+4*signbit(z) isinf(x)+2*isunordered(x,y) "
    "convert_int_sat_rte(x) convert_uint_sat_rtp(x) convert_long_sat_rtn(x) convert_ulong_sat(x) "
    "convert_uchar_sat_rte(x) convert_float_rtz(x) convert_float_rtp(x)";
constexpr const char* on_integers =
    "abs(x)^abs_diff(x,y) add_sat(x,y)^sub_sat(y,z) hadd(x,y)^rhadd(y,z) clz(x)^popcount(y) "
    "mul_hi(x,y)^mad_hi(x,y,z) mad_sat(x,y,z) rotate(x,y)^bitselect(x,y,z) "
    "clamp(x,min(y,z),max(y,z)) convert_uchar_sat(x)^convert_int_sat(y) "
    "as_uint(convert_float_rtz(x))^as_uint(convert_float_rtp(y))";

using call = std::pair<std::string, std::string>;  // The type, and the expression.

std::vector<call> all_calls() {
  std::vector<call> all;
  const auto add = [&](const char* list, std::initializer_list<const char*> types) {
    std::istringstream words(list);
    for (std::string word; words >> word;) {
      for (const char* type : types) all.emplace_back(type, word);
    }
  };
  add(suspects, {"float", "double"});
  if (test::test_scope() == test::scope::full) {
    add(on_floats, {"float", "double"});
    add(on_integers, {"char", "ushort", "int", "ulong"});
  }
  return all;
}

constexpr size_t items = 8192;

/// Each vector has special values beside ordinary ones.
template <class T>
T any_number(std::mt19937_64& random) {
  using limits = std::numeric_limits<T>;
  const T special[] = {0,
                       1,
                       limits::max(),
                       limits::min(),
                       limits::denorm_min(),
                       limits::infinity(),
                       limits::quiet_NaN()};
  const auto bits = static_cast<std::int64_t>(random());
  if (random() % 8 == 0)
    return special[random() % std::size(special)] * (bits < 0 && !limits::is_integer ? -1 : 1);
  if constexpr (limits::is_integer) {
    return static_cast<T>(bits >> random() % 64);
  } else {
    const int range = random() % 4 == 0 ? limits::max_exponent : 5;
    const int exponent = static_cast<int>(random() % 4096) % (2 * range) - range;
    const T number = std::ldexp(static_cast<double>(bits) / 0x1p63, exponent);
    return random() % 8 == 0 ? std::round(2 * number) / 2 : number;
  }
}

template <class T>
bool agree(T got, T expected) {
  if constexpr (!std::numeric_limits<T>::is_integer) {
    if (std::isnan(expected)) return std::isnan(got);
    const T allowed = 32 * std::numeric_limits<T>::epsilon() *
                      std::max(std::abs(expected), std::numeric_limits<T>::min());
    if (std::isfinite(expected) && std::abs(got - expected) <= allowed) return true;
  }
  return got == expected;
}

template <class T>
void check_call(const call& made) {
  std::mt19937_64 random;
  std::vector<T> in(3 * items);
  for (T& each : in) each = any_number<T>(random);
  const auto results = [&](cl_program program, const char* name, size_t group) {
    const buffer out = upload(std::vector<T>(items));
    launch(kernel_of(program, name), {group, 1}, items / group, {out, upload(in)});
    return download<T>(out);
  };
  const std::string options = "-w -DT=" + made.first + " -DCALL=" + made.second;
  const auto expected = results(built(source_in("library.cl"), options + " -DPLAIN"), "plain", 1);
  const auto program = transformed_program(source_in("library.cl"), options);
  for (const char* name : {"narrow", "wide"}) {
    const auto got = results(program, name, 64);
    for (size_t k = 0; k < items; ++k) {
      ASSERT_TRUE(agree(got[k], expected[k]))
          << std::hexfloat << name << ": " << +got[k] << " is not " << +expected[k]
          << " for x = " << +in[k] << " and y = " << +in[items + k] << ", at " << k;
    }
  }
}

class by_default_library : public transformed, public testing::WithParamInterface<call> {};

TEST_P(by_default_library, agrees_with_the_driver_s_scalars) {
  const std::map<std::string, void (*)(const call&)> checks{
      {"float", check_call<float>},  {"double", check_call<double>},
      {"char", check_call<cl_char>}, {"ushort", check_call<cl_ushort>},
      {"int", check_call<cl_int>},   {"ulong", check_call<cl_ulong>}};
  checks.at(GetParam().first)(GetParam());
}

INSTANTIATE_TEST_SUITE_P(, by_default_library, testing::ValuesIn(all_calls()));

}  // namespace
}  // namespace lanepack::detail
