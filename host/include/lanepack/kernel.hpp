// Building your own kernels against "lanepack/subgroup.h". See docs/subgroups.md.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lanepack/engine.hpp"

namespace lanepack {

/// The back end and width that your kernels get.
struct subgroup_target {
  std::string backend;
  unsigned width = 0;
  /// The build options that select them. They name no include directory.
  std::string options;
  /// The kernels go through the transform, so those options alone do not build them.
  bool is_transformed = false;
};

/// For a program that you hand to the driver yourself: the fastest target that passed the probe and
/// is right for any work-group, unless the engine forces a back end. A `width` other than 0
/// replaces the engine's. Throws if the device has no such target, and lists those it has. On a
/// PoCL that miscompiles the emulation, it throws unless the engine forces that.
subgroup_target find_subgroup_target(const engine& owner, unsigned width = 0);

/// What `build_subgroup_program` takes. On PoCL that is the transform, if it is installed and the
/// engine forces no back end. Otherwise it is as `find_subgroup_target`.
subgroup_target find_program_target(const engine& owner, unsigned width = 0);

/// Where a work-item lands.
struct lane_place {
  unsigned subgroup = 0;
  unsigned lane = 0;
};

/// Runs one work-group of `columns` by `rows` on the target, and lists its work-items row by row.
std::vector<lane_place> map_lanes(const engine& owner, const subgroup_target& target,
                                  size_t columns, size_t rows = 1);

struct subgroup_program : subgroup_target {
  handle<cl_program> program;

  /// A new kernel object on each call.
  handle<cl_kernel> kernel(const std::string& name) const;
};

/// Builds `source`, whose includes of lanepack's headers need no files. Throws `build_error`.
subgroup_program build_subgroup_program(const engine& owner, const std::string& source,
                                        const std::string& options = {}, unsigned width = 0);

/// The most that the transform takes, before and after preprocessing.
constexpr size_t most_source_bytes = size_t{16} << 20;

struct transformed_source {
  /// Plain OpenCL C for PoCL on a CPU, with the same kernels and parameters.
  std::string text;
  /// The compiler's warnings.
  std::string log;
  unsigned width = 0;
};

/// What `build_subgroup_program` gives to PoCL. It needs no device. `name` stands for the source in
/// messages. Throws `build_error`, or `error` if the transform is not installed.
transformed_source transform_source(const std::string& source, const std::string& options = {},
                                    unsigned width = 0, const std::string& name = "source");

/// "subgroup.h", "subgroup_vector.h", "work_group.h" or "khronos.h" as one file that includes no
/// other.
std::string standalone_header(const std::string& name = "subgroup.h");

/// The text of every kernel header by its path, such as "lanepack/subgroup.h".
std::map<std::string, std::string> kernel_headers();

}  // namespace lanepack
