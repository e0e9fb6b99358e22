// Brings a subgroup's lanes together again where the hardware would leave them apart.
//
// From Volta on, lanes that loop on an atomic or a volatile load let the others run ahead, past the
// end of the branch. A later shuffle or ballot would then miss them. OpenCL C cannot name the lanes
// that took a branch, so that is done in the PTX: the lanes at each such branch note who is there,
// and wait for each other where its arms join.
#pragma once

#include <string>
#include <string_view>

namespace lanepack::detail::layer::nvidia {

/// Gives `module` unchanged unless one of the layer's non-uniform calls can follow such a loop.
std::string with_reconvergence(std::string_view module, unsigned width);

}  // namespace lanepack::detail::layer::nvidia
