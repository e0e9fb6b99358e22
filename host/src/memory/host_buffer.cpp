#include "memory/host_buffer.hpp"

#include <map>
#include <mutex>

namespace lanepack::detail {
namespace {

/// The ranges that GPUs hold, whatever their context.
class range_set {
 public:
  /// False if the range overlaps another.
  bool open(const char* first, std::uint64_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto later = ends_.lower_bound(first + bytes);
    if (later != ends_.begin() && std::less<>()(first, std::prev(later)->second)) return false;
    ends_.emplace(first, first + bytes);
    return true;
  }

  void close(const char* first) {
    const std::lock_guard lock(mutex_);
    ends_.erase(first);
  }

 private:
  std::mutex mutex_;
  std::map<const char*, const char*> ends_;  // By their starts.
};

range_set& held_ranges() {
  static auto* const all = new range_set;
  return *all;
}

void CL_CALLBACK release_range(cl_mem /*released*/, void* first) {
  held_ranges().close(static_cast<char*>(first));
}

}  // namespace

buffer host_buffer(cl_context context, const description& device, cl_mem_flags access, void* first,
                   std::uint64_t bytes) {
  const bool recorded = device.kind == "gpu";
  if (recorded && !held_ranges().open(static_cast<char*>(first), bytes)) return {};
  buffer made(clCreateBuffer(context, access | CL_MEM_USE_HOST_PTR, bytes, first, nullptr));
  // The driver alone knows when it has let go.
  if (recorded && (made.get() == nullptr ||
                   clSetMemObjectDestructorCallback(made, release_range, first) != CL_SUCCESS)) {
    made = {};
    release_range(nullptr, first);
  }
  return made;
}

}  // namespace lanepack::detail
