// Looking through a program's text, to spare those with no subgroups the header.
#pragma once

#include <string>
#include <vector>

namespace lanepack::detail::layer {

/// Comments and skipped branches count too, so each of these means "may".
struct survey {
  bool uses_subgroups = false;  // Names a function, a macro or an option of theirs.
  bool requires_width = false;  // Names intel_reqd_sub_group_size.
};

/// Reads the source, the options, the headers given with them, and every file that they include.
survey take_survey(const std::string& source, const std::string& options,
                   const std::vector<std::string>& headers);

}  // namespace lanepack::detail::layer
