// What the copies of an `engine` share.
#pragma once

#include <cstdint>

#include "call/scratch.hpp"
#include "memory/pinned_pool.hpp"
#include "memory/staging.hpp"
#include "program/program_cache.hpp"
#include "variant/chooser.hpp"
#include "variant/probe_cache.hpp"

namespace lanepack::detail {

/// Tests shrink these, to reach rare paths with small inputs.
struct launch_limits {
  std::uint64_t items = std::uint64_t{1} << 31;
  std::uint64_t tiles = std::uint64_t{1} << 19;
  std::uint64_t staged_bytes = std::uint64_t{16} << 20;  // Of each array, in place.
  unsigned epochs = (1U << 14) - 1;                      // A 16-bit tag, less the status.
  unsigned withheld = 0;                                 // See cl_kernels/launch/launch.h.
  bool tries_atomics = false;                            // See cl_kernels/sort/quick.h.
  bool tries_pieces = false;                             // See cl_kernels/sort/pieces.cl.
  bool looks_first = true;                               // See cl_kernels/sort/plan.h.
  bool sorts_few = true;                                 // See cl_kernels/sort/few.cl.
};

struct ready_program {
  recipe source;
  const plan& shape;
  program& compiled;
  std::shared_ptr<program> kept;  // Holds `compiled`, which the cache may drop during the call.
  std::unique_ptr<const plan> refitted;  // Holds `shape`, if the chooser does not.
};

class engine_state {
 public:
  engine_state(handle<cl_command_queue> own_queue, const variant& forced);

  /// Chooses a plan for the recipe, and builds or finds its program.
  ready_program prepare(recipe source);
  /// The plan that `prepare` comes to for `size` items. Builds nothing where no compiler can
  /// overturn the first.
  plan settle(const recipe& source, std::uint64_t size);

  handle<cl_command_queue> queue;
  handle<cl_context> context;
  cl_device_id device;
  description described;
  launch_limits limits;
  disk_cache disk;
  probe_cache probes;
  chooser variants;
  program_cache programs;
  std::shared_ptr<pinned_pool> results;
  scratch_pool scratches;
  std::shared_ptr<staging> transfers;
};

template <class T>
T queue_info(cl_command_queue queue, cl_command_queue_info key) {
  return query<T>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, key);
}

/// Fills what `forced` leaves open from `LANEPACK_BACKEND` and `LANEPACK_WIDTH`.
variant with_environment(variant forced);

}  // namespace lanepack::detail
