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

bool asks_about_work_items(std::string_view function) {
  const auto starts = [&](std::string_view prefix) { return function.rfind(prefix, 0) == 0; };
  constexpr std::string_view queries =
      " get_enqueued_local_size get_enqueued_num_sub_groups get_global_id get_global_linear_id "
      "get_global_offset get_global_size get_group_id get_local_id get_local_linear_id "
      "get_local_size get_max_sub_group_size get_num_groups get_num_sub_groups get_work_dim ";
  if (starts("get_sub_group_") || starts("intel_sub_group_") ||
      queries.find(" " + std::string(function) + " ") != std::string_view::npos)
    return true;
  for (const char* kind : {"all", "any", "ballot", "barrier", "broadcast", "clustered_", "elect",
                           "non_uniform_", "reduce_", "scan_", "shuffle"}) {
    if (starts(std::string("sub_group_") + kind) || starts(std::string("work_group_") + kind))
      return true;
  }
  return false;
}

}  // namespace lanepack::detail
