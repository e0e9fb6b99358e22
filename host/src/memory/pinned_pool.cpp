#include "memory/pinned_pool.hpp"

#include "device/api.hpp"
#include "memory/fork.hpp"

namespace lanepack::detail {
namespace {

constexpr size_t slot_bytes = 16;
constexpr size_t block_bytes = 4096;

}  // namespace

pinned_pool::pinned_pool(cl_context context, cl_device_id device)
    : queue_(create("clCreateCommandQueue", clCreateCommandQueue, context, device, 0)),
      block_(create("clCreateBuffer", clCreateBuffer, context, CL_MEM_ALLOC_HOST_PTR, block_bytes,
                    nullptr)),
      mapped_(create("clEnqueueMapBuffer", clEnqueueMapBuffer, queue_.get(), block_.get(), CL_TRUE,
                     CL_MAP_READ | CL_MAP_WRITE, 0, block_bytes, 0, nullptr, nullptr)) {
  for (size_t at = 0; at < block_bytes; at += slot_bytes) {
    free_.push_back(static_cast<char*>(mapped_) + at);
  }
}

pinned_pool::~pinned_pool() {
  if (is_forked()) return;
  clEnqueueUnmapMemObject(queue_, block_, mapped_, 0, nullptr, nullptr);
  clFinish(queue_);
}

std::shared_ptr<void> pinned_pool::take(size_t bytes) {
  std::unique_lock lock(mutex_);
  if (bytes > slot_bytes || free_.empty()) return std::shared_ptr<char[]>(new char[bytes]);
  void* slot = free_.back();
  free_.pop_back();
  lock.unlock();
  return {slot, [owner = shared_from_this()](void* returned) {
            const std::lock_guard relock(owner->mutex_);
            owner->free_.push_back(returned);
          }};
}

}  // namespace lanepack::detail
