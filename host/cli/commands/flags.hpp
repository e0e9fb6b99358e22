// lanepack flags and lanepack header: what a kernel needs, to be built from any host language.
#pragma once

#include <string>

#include "common/target_options.hpp"

namespace lanepack::cli {

void print_flags(const target_options& target);
void print_header(const std::string& name);

}  // namespace lanepack::cli
