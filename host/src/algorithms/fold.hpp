// The kernels behind scan and reduce; see cl_kernels/fold/job.h.
#pragma once

#include <optional>

#include "lanepack/engine.hpp"
#include "lanepack/operation.hpp"
#include "lanepack/result.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

struct fold {
  span input;
  /// Of the output's or the result's type. It goes before the items only if `seeded`.
  value initial;
  bool seeded = false;
  /// Exactly one of these: how to combine, or when an item `a` is better than `b`.
  const operation* op = nullptr;
  const expression* order = nullptr;

  /// A scan has one, and a reduction has none.
  std::optional<span> output;
  bool exclusive = false;
};

std::shared_ptr<const outcome> run_fold(const call& on, const fold& job);

workload workload_of(const fold& job);
/// The program for `job` over aligned arrays, on a device that need not be here.
program_text text_of(const fold& job, const description& device, const plan& shape);
/// The plan that would run `job` over `size` aligned items.
plan settled_plan(const fold& job, engine_state& engine, std::uint64_t size);

}  // namespace lanepack::detail
