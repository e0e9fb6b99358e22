// What the layer keeps of a transformed program.
#pragma once

#include <mutex>

#include "layer/core/programs.hpp"
#include "transform/abi/protocol.hpp"

namespace lanepack::detail::layer {

struct transformed {
  transform::reply made;
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
  std::shared_ptr<std::remove_pointer_t<cl_mem>> variables;
  /// Threads may launch one kernel at once, and each launch sets its hidden arguments.
  mutable std::mutex launching;
  /// The sizes of local arguments, of which PoCL 5 tells nothing. The mutex guards them too.
  mutable std::map<cl_kernel, std::map<cl_uint, size_t>> local_arguments;
};

namespace cpu {

/// Has the driver build a stand-in from `made`. If either has failed, the record has no `type`.
build_record stand_in(cl_context context, const std::vector<cl_device_id>& devices,
                      transform::reply made, cl_program_binary_type type);

/// False for a kernel that was not transformed.
struct transformed_kernel {
  explicit transformed_kernel(cl_kernel kernel);
  explicit operator bool() const { return facts != nullptr; }

  std::shared_ptr<const transformed> program;
  const transform::kernel* facts = nullptr;
};

/// Null for any other.
std::shared_ptr<const transformed> transformed_of(cl_program program);

}  // namespace cpu
}  // namespace lanepack::detail::layer
