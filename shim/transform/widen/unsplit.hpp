// A value of a vector type is usually split into a vector across the lanes for each component,
// which takes shuffles at each load and store. An *unsplit* one stays as memory has it: lane after
// lane, cut into as many vectors. That serves any operation that treats all components alike.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "transform/widen/shapes.hpp"

namespace lanepack::detail::transform {

/// The instructions whose result, or whose stored value, takes fewer shuffles unsplit.
llvm::DenseSet<const llvm::Value*> find_unsplit(const shapes& known);

}  // namespace lanepack::detail::transform
