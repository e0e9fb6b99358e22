#include "lanepack/host_array.hpp"

#include "call/engine_state.hpp"
#include "memory/fork.hpp"
#include "memory/host_buffer.hpp"
#include "numbers/rounding.hpp"

namespace lanepack {

host_array host_array::input(const call& on, const void* items, const type& item,
                             std::uint64_t size) {
  return {on, const_cast<void*>(items), item, size, use::input};
}

host_array host_array::output(const call& on, void* items, const type& item, std::uint64_t size) {
  return {on, items, item, size, use::output};
}

host_array host_array::in_place(const call& on, void* items, const type& item, std::uint64_t size) {
  return {on, items, item, size, use::in_place};
}

host_array::host_array(const call& on, void* items, const type& item, std::uint64_t size, use how)
    : queue_(handle<cl_command_queue>::share(on.detail_settings().queue)),
      written_(how == use::input ? nullptr : items),
      items_(nullptr, item) {
  detail::refuse_fork();
  if (size == 0) return;
  if (items == nullptr) throw error("a host array of " + std::to_string(size) + " items is null");
  const detail::engine_state& owner = on.detail_settings().owner.detail_state();
  const std::uint64_t most = owner.described.max_allocation;
  if (size > most / item.size()) {
    throw error(std::to_string(size) + " items of " + item.name() + " are more than the " +
                std::to_string(most) +
                " bytes that the device takes in one buffer; pass them in parts");
  }

  // Intel's GPU driver takes read-only pages only if the host too promises not to write.
  const cl_mem_flags access =
      how == use::input ? CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY : CL_MEM_READ_WRITE;
  const std::uint64_t bytes = size * item.size();
  if (owner.described.shares_memory) {
    // An input is widened to what drivers share, which stays within its own pages. An output is
    // not: a driver that keeps a copy could write stale bytes over its neighbours.
    std::uint64_t before = 0;
    std::uint64_t lent = bytes;
    if (how == use::input) {
      before = reinterpret_cast<std::uintptr_t>(items) %
               (owner.described.kind == "gpu" ? granule : alignment);
      lent = detail::round_up(before + bytes, granule);
    }
    memory_ = detail::host_buffer(owner.context, owner.described, access,
                                  static_cast<char*>(items) - before, lent);
    shared_ = memory_.get() != nullptr;
    if (shared_) {
      items_ = span(memory_, item, before, size);
      return;
    }
  }
  memory_ = owner.transfers->allocate(owner.described, access, bytes,
                                      how == use::output ? nullptr : items);
  items_ = span(memory_, item);
  if (written_ != nullptr && owner.transfers->suits(owner.described, bytes))
    staging_ = owner.transfers;
}

host_array::~host_array() {
  if (memory_.get() != nullptr && !detail::is_forked()) clFinish(queue_);
}

void host_array::collect(std::uint64_t size) const {
  detail::refuse_fork();
  const std::uint64_t bytes = items_.first(size).size_bytes();
  if (bytes != 0 && written_ == nullptr) throw error("an input has nothing to collect");
  // The queue may be out of order.
  detail::check(clFinish(queue_), "clFinish");
  if (bytes == 0) return;
  if (staging_ != nullptr && staging_->is_large(bytes)) {
    staging_->read(memory_, 0, bytes, written_);
    return;
  }
  if (!shared_) {
    detail::check(
        clEnqueueReadBuffer(queue_, memory_, CL_TRUE, 0, bytes, written_, 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
    return;
  }
  // Mapping costs nothing where the memory is shared, and fetches the driver's copy where not.
  void* mapped = detail::create("clEnqueueMapBuffer", clEnqueueMapBuffer, queue_.get(),
                                memory_.get(), CL_TRUE, CL_MAP_READ, 0, bytes, 0, nullptr, nullptr);
  detail::check(clEnqueueUnmapMemObject(queue_, memory_, mapped, 0, nullptr, nullptr),
                "clEnqueueUnmapMemObject");
  detail::check(clFinish(queue_), "clFinish");
}

}  // namespace lanepack
