// Fitting a tile shape to a device and a workload.
#pragma once

#include <cstdint>

#include "device/targets.hpp"
#include "lanepack/variant.hpp"
#include "variant/workload.hpp"

namespace lanepack::detail {

/// A variant, and the rest of what its kernels are built and launched with.
struct plan : variant {
  const char* source = "rule";  // Or "forced", "tuning file" or "table".
  bool tickets = true;
  unsigned patience = 0;
  unsigned groups_per_unit = 0;
  unsigned counters = 0;
  unsigned registers = 0;
  bool atomics = false;
  unsigned state_bytes = 0;  // Between one tile's state and the next.

  bool is_vector() const { return backend == "vector"; }
  /// Whether its kernels can order memory between work-groups; see lpk_fence.
  bool has_fence() const { return is_vector() || backend == "ptx"; }
  std::uint64_t tile() const { return std::uint64_t{work_group} * rows * run; }
};

/// Takes the shape from `forced` as far as that gives one. The rest comes from `chosen`, whose
/// shape is for plain items of `work.widest_item` bytes, or else from a rule, and is fitted to the
/// device and the workload. Throws if the device cannot hold the result.
plan make_plan(const description& device, const variant& chosen, const variant& forced,
               const workload& work);

}  // namespace lanepack::detail
