// lanepack's algorithms with Boost.Compute's signatures. See docs/boost-compute.md.
#pragma once

#include "lanepack/compute/by_key.hpp"
#include "lanepack/compute/fold.hpp"
#include "lanepack/compute/gather.hpp"
#include "lanepack/compute/partition.hpp"
#include "lanepack/compute/select.hpp"
#include "lanepack/compute/sort.hpp"
#include "lanepack/compute/unique.hpp"
