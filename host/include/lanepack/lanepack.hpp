// The whole core API. It takes plain OpenCL handles and does not include Boost.
#pragma once

#include "lanepack/by_key.hpp"
#include "lanepack/engine.hpp"
#include "lanepack/histogram.hpp"
#include "lanepack/host_array.hpp"
#include "lanepack/kernel.hpp"
#include "lanepack/partition.hpp"
#include "lanepack/reduce.hpp"
#include "lanepack/repeat.hpp"
#include "lanepack/scan.hpp"
#include "lanepack/segments.hpp"
#include "lanepack/select.hpp"
#include "lanepack/sort.hpp"
#include "lanepack/take.hpp"
#include "lanepack/top_k.hpp"
#include "lanepack/tune.hpp"
#include "lanepack/unique.hpp"
