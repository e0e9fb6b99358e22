// The checks of arguments that several algorithms make. Each throws an error that names the cause.
#pragma once

#include <cstdint>

#include "lanepack/span.hpp"

namespace lanepack::detail {

void require_same_type(const span& input, const span& output);
void require_same_size(const span& first, const char* first_name, const span& second,
                       const char* second_name);
/// Throws `output_too_small` unless `output` has room for `size` items. Returns that part of it.
span output_for(std::uint64_t size, const span& output, const char* what = "the output");
/// `what` is a plural.
void require_integers(const span& items, const char* what);
/// That there is at least one, and they are integers. Kernels check the rest, and mean this:
void require_offsets(const span& offsets);
constexpr const char* bad_offsets = "the offsets fall, or one is negative or past the last item";
/// That `output` has 32- or 64-bit integers, which can hold `largest`.
void require_wide_integers(const span& output, const char* what, std::uint64_t largest);

}  // namespace lanepack::detail
