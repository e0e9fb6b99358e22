// Which way a sort goes, and the program for it.
#pragma once

#include "algorithms/sort.hpp"

namespace lanepack::detail {

/// By radix.cl, pieces.cl, few.cl, merge.cl or cpu.cl of cl_kernels/sort/.
enum class sort_method : std::uint8_t { digits, pieces, few, merging, cores };

/// Never `pieces`, which only ends a sort by digits.
sort_method method_for(engine_state& engine, const sort_job& job, const ordinal& order,
                       bool segmented);

/// Whether to let the device leave the low digits to pieces.cl, after passes of this shape.
bool may_end_in_pieces(const engine_state& engine, const plan& passes, const sort_job& job,
                       const ordinal& order);

recipe sort_recipe(const sort_job& job, const ordinal& order, const footprint& touched,
                   sort_method way);

/// Sets the switches of radix.cl that go by the engine.
void fit_radix_to(engine_state& engine, recipe& made);

}  // namespace lanepack::detail
