// What the copies of an `engine` share.
#pragma once

#include "call/landing.hpp"
#include "call/scratch.hpp"
#include "program/program_cache.hpp"
#include "variant/chooser.hpp"

namespace lanepack::detail {

/// Tests shrink these, to reach rare paths with small inputs.
struct launch_limits {
  std::uint64_t items = std::uint64_t{1} << 31;
  std::uint64_t tiles = std::uint64_t{1} << 19;
  std::uint64_t staged_bytes = std::uint64_t{16} << 20;  // Of each array, in place.
  unsigned epochs = (1U << 14) - 1;                      // A 16-bit tag, less the status.
  unsigned withheld = 0;                                 // See cl_kernels/tile/launch.h.
};

struct ready_program {
  recipe source;
  program& compiled;
};

class engine_state {
 public:
  engine_state(handle<cl_command_queue> own_queue, const variant& forced);

  plan plan_for(const workload& work) {
    return make_plan(described, variants.best(), variants.forced(), work);
  }

  /// Builds or finds the program whose recipe `write` makes of a plan. Where the width cannot be
  /// pinned, a compiler may give one kernel another than it gave the probe; that one is emulated.
  template <class Write>
  ready_program prepare(const workload& work, Write write) {
    recipe best = write(plan_for(work));
    program& compiled = programs.get(best);
    if (compiled.has_its_width()) return {std::move(best), compiled};
    if (!variants.forced().backend.empty()) {
      throw error("the compiler gave a kernel another width than that of " +
                  to_string(best.shape()));
    }
    variant emulated{"emulated", best.shape().width};
    emulated.reason = "the compiler would not keep the width";
    recipe fallback = write(make_plan(described, emulated, variants.forced(), work));
    program& instead = programs.get(fallback);
    return {std::move(fallback), instead};
  }

  handle<cl_command_queue> queue;
  handle<cl_context> context;
  cl_device_id device;
  description described;
  launch_limits limits;
  chooser variants;
  program_cache programs;
  std::shared_ptr<landing> results;
  scratch_pool scratches;
};

template <class T>
T queue_info(cl_command_queue queue, cl_command_queue_info key) {
  return query<T>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, key);
}

}  // namespace lanepack::detail
