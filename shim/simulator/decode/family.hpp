// The instruction sets that the simulator executes.
#pragma once

namespace lanepack::simulator {

enum class family { gen9, gen12, xe_hpg };

}  // namespace lanepack::simulator
