// The source of a stand-in.
#pragma once

#include <string>

#include "layer/core/offer.hpp"

namespace lanepack::detail::layer {

constexpr std::string_view width_attribute = "intel_reqd_sub_group_size";
/// LP_DETAIL_REQUIRED, in required_width.h.
constexpr std::string_view required_mark = "27760";

enum class requirements { enforced, ignored };

/// The application's `source`, after the header for subgroups of `width` lanes.
std::string with_header(const std::string& source, const std::string& options, const offer& given,
                        unsigned width, requirements of_kernels);

}  // namespace lanepack::detail::layer
