// The whole core API. It takes plain OpenCL handles and does not include Boost.
#pragma once

#include "lanepack/engine.hpp"
#include "lanepack/select.hpp"
