// Host memory for results to be read into.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "lanepack/handle.hpp"

namespace lanepack::detail {

/// Hands out slots of one pinned block. A GPU writes there directly; to ordinary memory NVIDIA's
/// driver goes through a thread of its own, which costs more than a small call's kernel.
class pinned_pool : public std::enable_shared_from_this<pinned_pool> {
 public:
  pinned_pool(cl_context context, cl_device_id device);
  pinned_pool(const pinned_pool&) = delete;
  pinned_pool& operator=(const pinned_pool&) = delete;
  ~pinned_pool();

  /// Ordinary memory if `bytes` is too many for a slot, or no slot is free.
  std::shared_ptr<void> take(size_t bytes);

 private:
  handle<cl_command_queue> queue_;  // Its own, so that mapping waits for no user's command.
  buffer block_;
  void* mapped_;
  std::mutex mutex_;
  std::vector<void*> free_;
};

}  // namespace lanepack::detail
