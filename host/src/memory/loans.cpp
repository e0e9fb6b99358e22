#include "memory/loans.hpp"

#include <map>
#include <mutex>

namespace lanepack::detail {
namespace {

/// The ranges that GPUs hold, whatever their context.
class ledger {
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

ledger& loans() {
  static auto* const all = new ledger;
  return *all;
}

void CL_CALLBACK end_loan(cl_mem /*released*/, void* first) {
  loans().close(static_cast<char*>(first));
}

}  // namespace

buffer lend(cl_context context, const description& device, cl_mem_flags access, void* first,
            std::uint64_t bytes) {
  const bool recorded = device.kind == "gpu";
  if (recorded && !loans().open(static_cast<char*>(first), bytes)) return {};
  buffer lent(clCreateBuffer(context, access | CL_MEM_USE_HOST_PTR, bytes, first, nullptr));
  // The driver alone knows when it has let go.
  if (recorded && (lent.get() == nullptr ||
                   clSetMemObjectDestructorCallback(lent, end_loan, first) != CL_SUCCESS)) {
    lent = {};
    end_loan(nullptr, first);
  }
  return lent;
}

}  // namespace lanepack::detail
