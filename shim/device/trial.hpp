// Building a program to try it: kernels run on host memory, and the host waits for each.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "device/api.hpp"

namespace lanepack::detail {

/// A work-group's size in x, y and z.
struct shape {
  size_t x = 1;
  size_t y = 1;
  size_t z = 1;

  size_t items() const { return x * y * z; }
};

/// For example "10x7".
std::string to_string(const shape& group);

class trial {
 public:
  /// A buffer that is copied to the device and back or, with no data, local memory.
  struct argument {
    template <class T>
    argument(std::vector<T>& items) : data(items.data()), bytes(items.size() * sizeof(T)) {}
    explicit argument(size_t local_bytes) : bytes(local_bytes) {}

    void* data = nullptr;
    size_t bytes;
  };

  /// `source` is built as it is. Throws `build_error`.
  trial(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
        const std::string& source, const std::string& options);
  /// `built` must outlast this.
  trial(const cl_icd_dispatch& api, cl_context context, cl_device_id device, cl_program built);

  /// The largest work-group that `kernel` runs with.
  size_t max_work_group(const char* kernel) const;
  /// Runs `groups` work-groups, side by side in x.
  void run(const char* kernel, const shape& group, size_t groups,
           const std::vector<argument>& arguments) const;

 private:
  owned<cl_kernel> make_kernel(const char* name) const;

  const cl_icd_dispatch& api_;
  cl_context context_;
  cl_device_id device_;
  cl_program program_;
  owned<cl_program> own_program_;
  owned<cl_command_queue> queue_;
};

}  // namespace lanepack::detail
