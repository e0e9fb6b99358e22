// Shared virtual memory is the driver's own host memory, which kernels use in place.
#include <set>

#include "layer/intel/events.hpp"
#include "layer/intel/hooks.hpp"
#include "layer/intel/memory.hpp"

namespace lanepack::detail::layer::intel {
namespace {

struct shared_allocation {
  cl_context context;
  size_t size;
};

struct shared_allocations {
  std::mutex mutex;
  std::map<void*, shared_allocation, std::less<>> by_start;
  std::set<cl_context> watched;
};

simulator::buffer as_buffer(const std::pair<void* const, shared_allocation>& entry) {
  return {"shared virtual memory", static_cast<std::byte*>(entry.first), entry.second.size};
}

void forget_context(cl_context context, void* /*data*/) {
  auto& all = lasting<shared_allocations>();
  const std::lock_guard lock(all.mutex);
  all.watched.erase(context);
  for (auto each = all.by_start.begin(); each != all.by_start.end();)
    each = each->second.context == context ? all.by_start.erase(each) : std::next(each);
}

void* allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return guard_creation<void*>(nullptr, [&](void*& kept) {
    void* made = driver.clSVMAlloc(context, flags, size, alignment);
    if (made == nullptr) return CL_SUCCESS;
    std::memset(made, simulator::binary::unwritten_byte, size);
    auto& all = lasting<shared_allocations>();
    const std::lock_guard lock(all.mutex);
    if (all.watched.insert(context).second)
      accepted(driver.clSetContextDestructorCallback(context, forget_context, nullptr));
    all.by_start[made] = {context, size};
    kept = made;
    return CL_SUCCESS;
  });
}

void free_shared(cl_context context, void* pointer) {
  {
    auto& all = lasting<shared_allocations>();
    const std::lock_guard lock(all.mutex);
    all.by_start.erase(pointer);
  }
  driver.clSVMFree(context, pointer);
}

cl_int free_later(cl_command_queue queue, cl_uint count, void** pointers,
                  void (*own_free)(cl_command_queue, cl_uint, void**, void*), void* data,
                  cl_uint waits, const cl_event* list, cl_event* event) {
  const decltype(own_free) keep = [](cl_command_queue, cl_uint, void**, void*) {};
  accepted(driver.clEnqueueSVMFree(queue, count, pointers, keep, data, waits, list, event));
  auto* const context = query<cl_context>("clGetCommandQueueInfo", driver.clGetCommandQueueInfo,
                                          queue, CL_QUEUE_CONTEXT);
  const auto freed = std::make_shared<std::vector<void*>>(pointers, pointers + count);
  return submit_transfer({queue, waits, list, event}, [=] {
    if (own_free != nullptr) return own_free(queue, count, freed->data(), data);
    for (void* each : *freed) free_shared(context, each);
  });
}

cl_int copy_shared(cl_command_queue queue, cl_bool blocking, void* to, const void* from,
                   size_t size, cl_uint waits, const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, size, waits, list, event));
  return submit_transfer({queue, waits, list, event, blocking},
                         [=] { std::memmove(to, from, size); });
}

cl_int fill_shared(cl_command_queue queue, void* to, const void* pattern, size_t pattern_size,
                   size_t size, cl_uint waits, const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueSVMMemFill(queue, to, pattern, pattern_size, size, waits, list, event));
  const std::string kept(static_cast<const char*>(pattern), pattern_size);
  return submit_transfer({queue, waits, list, event},
                         [=] { fill_with(static_cast<std::byte*>(to), size, kept); });
}

cl_int map_shared(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* pointer,
                  size_t size, cl_uint waits, const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueSVMMap(queue, CL_TRUE, flags, pointer, size, waits, list, event));
  return submit({queue, waits, list, event, blocking}, {});
}

cl_int unmap_shared(cl_command_queue queue, void* pointer, cl_uint waits, const cl_event* list,
                    cl_event* event) {
  accepted(driver.clEnqueueSVMUnmap(queue, pointer, waits, list, event));
  return submit({queue, waits, list, event}, {});
}

cl_int migrate_shared(cl_command_queue queue, cl_uint count, const void** pointers,
                      const size_t* sizes, cl_mem_migration_flags flags, cl_uint waits,
                      const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueSVMMigrateMem(queue, count, pointers, sizes, flags, waits, list, event));
  return submit({queue, waits, list, event}, {});
}

}  // namespace

std::vector<simulator::buffer> shared_memory_of(cl_context context) {
  auto& all = lasting<shared_allocations>();
  const std::lock_guard lock(all.mutex);
  std::vector<simulator::buffer> found;
  for (const auto& each : all.by_start) {
    if (each.second.context == context) found.push_back(as_buffer(each));
  }
  return found;
}

simulator::buffer shared_memory_at(const void* pointer) {
  auto& all = lasting<shared_allocations>();
  const std::lock_guard lock(all.mutex);
  const auto after = all.by_start.upper_bound(pointer);
  if (after == all.by_start.begin()) return {};
  simulator::buffer before = as_buffer(*std::prev(after));
  return pointer < before.data + before.size ? before : simulator::buffer();
}

void hook_shared_memory(cl_icd_dispatch& table) {
  table.clSVMAlloc = allocate_shared;
  table.clSVMFree = free_shared;
  table.clEnqueueSVMFree = guarded<free_later>;
  table.clEnqueueSVMMemcpy = guarded<copy_shared>;
  table.clEnqueueSVMMemFill = guarded<fill_shared>;
  table.clEnqueueSVMMap = guarded<map_shared>;
  table.clEnqueueSVMUnmap = guarded<unmap_shared>;
  table.clEnqueueSVMMigrateMem = guarded<migrate_shared>;
}

}  // namespace lanepack::detail::layer::intel
