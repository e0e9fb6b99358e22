// Source lines for `run --listing`. They come from a second build, so that asking for them changes
// neither the code that runs nor anything that the program can query.
#pragma once

#include "layer/intel/programs.hpp"
#include "simulator/report/kernel_facts.hpp"

namespace lanepack::detail::layer::intel {

/// Empty if the program has no source, or if building it with lines gives the kernel other code.
simulator::debug_data debug_data_of(cl_program program, built_program& built,
                                    const std::string& kernel);

}  // namespace lanepack::detail::layer::intel
