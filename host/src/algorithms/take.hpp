// Take, for algorithms that are made of it; see cl_kernels/take/take.cl.
#pragma once

#include "call/outcome.hpp"
#include "lanepack/take.hpp"

namespace lanepack::detail {

std::shared_ptr<const outcome> run_take(const call& on, const span& input, const span& indices,
                                        const span& output, const take_options& options);

/// Writes `items`, which may be computed.
std::shared_ptr<const outcome> run_copy(const call& on, const span& items, const span& output);

/// The same memory as items that are each `items_each` of these. They can only be moved.
span in_units(const span& items, std::uint64_t items_each);

}  // namespace lanepack::detail
