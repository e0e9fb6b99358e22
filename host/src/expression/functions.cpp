#include "expression/functions.hpp"

#include <string_view>
#include <utility>

namespace lanepack::detail {
namespace {

constexpr std::pair<family, std::string_view> families[] = {
    {family::floating,
     " acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt copysign cos cosh "
     "cospi degrees erf erfc exp exp10 exp2 expm1 fabs fdim fma fmax fmin fmod hypot ldexp lgamma "
     "log log10 log1p log2 logb mad maxmag minmag mix nextafter pow pown powr radians remainder "
     "rootn rsqrt sign sin sinh sinpi smoothstep sqrt step tan tanh tanpi tgamma "},
    {family::rounding, " ceil floor rint round trunc "},
    {family::test,
     " isequal isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan "
     "isnormal isnotequal isordered isunordered signbit "},
    {family::integer,
     " add_sat clz ctz hadd mad24 mad_hi mad_sat mul24 mul_hi popcount rhadd rotate sub_sat "},
    {family::magnitude, " abs abs_diff "},
    {family::choice, " clamp max min "},
    {family::other,
     " all any bitselect cross distance dot fast_distance fast_length fast_normalize ilogb length "
     "nan normalize select shuffle shuffle2 upsample "},
};

}  // namespace

family family_of(const std::string& function) {
  const std::string spaced = " " + function + " ";
  for (const auto& [kind, names] : families) {
    if (names.find(spaced) != std::string_view::npos) return kind;
  }
  const auto starts = [&](const char* prefix) { return function.rfind(prefix, 0) == 0; };
  if (starts("convert_") || starts("as_")) return family::conversion;
  return starts("native_") ? family::other : family::none;
}

}  // namespace lanepack::detail
