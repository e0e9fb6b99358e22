// What lanepack would build on an Intel GPU that is not here, for Intel's offline compiler and for
// the simulator. See docs/tuning.md.
#pragma once

#include <string>
#include <vector>

#include "lanepack/kernel.hpp"
#include "lanepack/tuner.hpp"

namespace lanepack {

/// Whatever its driver would claim is taken to work.
struct offline_gpu {
  /// For messages.
  std::string name;
  /// The first two parts of its IP version, which `ocloc ids` prints: 12 and 0 for "tgllp".
  unsigned major_version = 0;
  unsigned minor_version = 0;
};

/// What Intel's driver would say of it.
device_description describe_device(const offline_gpu& gpu);

struct offline_program {
  variant shape;
  /// Whether the GPU takes this one when nothing is tuned.
  bool is_default = false;
  /// OpenCL C, which needs no include directory, and its build options.
  std::string source;
  std::string options;
  /// The one of its kernels that does the work.
  std::string kernel;
};

/// The task's program for long arrays, at each width of the hardware or at the one that is forced.
std::vector<offline_program> offline_programs(const offline_gpu& gpu, const tuning_task& task = {},
                                              const variant& forced = {});

/// The targets for a kernel of your own, at the same widths. It includes `kernel_headers()`.
std::vector<subgroup_target> offline_targets(const offline_gpu& gpu, const variant& forced = {});

/// Runs the task's sample once, in this variant and with more build options, and throws unless the
/// output is plain C++'s. It times nothing: `lanepack run --simulate --profile` counts the
/// launches.
void run_sample(const engine& owner, const tuning_task& task, const variant& shape,
                const std::string& options = {});

}  // namespace lanepack
