#include "transform/abi/system/program.hpp"

#include "lanepack/error.hpp"

namespace lanepack::detail::transform {

std::string run_program(std::string_view) { throw error("this system has no transform"); }

const char* const how_to_get_it = "run on Linux";

}  // namespace lanepack::detail::transform
