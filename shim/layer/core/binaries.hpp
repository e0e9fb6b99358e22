// A binary that was built with the header starts with a label, a line that gives its width and the
// layer's settings. Drivers refuse it without the layer, and the layer does under other settings.
#pragma once

#include "layer/core/programs.hpp"

namespace lanepack::detail::layer {

/// The driver's own, one for each of the program's devices.
std::vector<std::string> binaries_of(cl_program built);

/// For CL_PROGRAM_BINARY_SIZES and CL_PROGRAM_BINARIES.
cl_int reply_with_binaries(const build_record& record, cl_program_info key, const reply& with);
cl_int reply_with_binaries(const std::vector<std::string>& binaries, cl_program_info key,
                           const reply& with);

}  // namespace lanepack::detail::layer
