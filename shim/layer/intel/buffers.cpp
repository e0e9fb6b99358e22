// Making buffers, and mapping them.
#include <algorithm>

#include "layer/intel/events.hpp"
#include "layer/intel/hooks.hpp"
#include "layer/intel/memory.hpp"

namespace lanepack::detail::layer::intel {
namespace {

using simulator::binary::patterned_memory;

auto& buffers() { return lasting<registry<cl_mem, buffer_contents>>(); }

/// Registers a buffer that the driver has made, once `fill_in` has given it contents.
template <class FillIn>
cl_int adopt_buffer(cl_mem made, cl_mem& kept, FillIn fill_in) {
  owned<cl_mem> buffer(made, driver.clReleaseMemObject);
  const auto contents = std::make_shared<buffer_contents>();
  contents->handle = made;
  fill_in(*contents);
  accepted(driver.clSetMemObjectDestructorCallback(
      made, [](cl_mem ending, void*) { buffers().release(ending); }, nullptr));
  buffers().add(made, contents);
  kept = buffer.release();
  return CL_SUCCESS;
}

bool is_shared(const void* host, size_t size) {
  const simulator::buffer around = shared_memory_at(host);
  return around.size != 0 && size <= static_cast<size_t>(around.data + around.size -
                                                         static_cast<const std::byte*>(host));
}

/// `make` calls the driver with a host pointer.
template <class Make>
cl_int create_whole_buffer(size_t size, void* host, cl_mem& kept, Make make) {
  // Having been told to copy nothing, the driver crashes in unmapping a buffer over shared memory.
  std::shared_ptr<patterned_memory> decoy;
  if (is_shared(host, size)) decoy = std::make_shared<patterned_memory>(size);
  cl_mem made = make(decoy == nullptr ? host : decoy->data());
  return adopt_buffer(made, kept, [&](buffer_contents& contents) {
    const bool is_lent = query<void*>("clGetMemObjectInfo", driver.clGetMemObjectInfo, made,
                                      CL_MEM_HOST_PTR) != nullptr;
    contents.size = size;
    contents.data = contents.host = static_cast<std::byte*>(host);
    contents.own = decoy;
    // As on the GPU, kernels use the program's own memory only if it is whole cache lines.
    if (is_lent && (decoy != nullptr || (reinterpret_cast<std::uintptr_t>(host) | size) % 64 == 0))
      return;
    contents.own = std::make_shared<patterned_memory>(size);
    contents.data = contents.own->data();
    if (host != nullptr) std::memcpy(contents.data, host, size);
    if (!is_lent) contents.host = contents.data;
  });
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                     cl_int* status_out) {
  return guard_creation<cl_mem>(status_out, [&](cl_mem& kept) {
    return create_whole_buffer(size, host, kept, [&](void* told) {
      return create("clCreateBuffer", driver.clCreateBuffer, context, flags, size, told);
    });
  });
}

cl_mem create_with_properties(cl_context context, const cl_mem_properties* properties,
                              cl_mem_flags flags, size_t size, void* host, cl_int* status_out) {
  return guard_creation<cl_mem>(status_out, [&](cl_mem& kept) {
    return create_whole_buffer(size, host, kept, [&](void* told) {
      return create("clCreateBufferWithProperties", driver.clCreateBufferWithProperties, context,
                    properties, flags, size, told);
    });
  });
}

cl_int buffer_info(cl_mem buffer, cl_mem_info key, size_t capacity, void* out, size_t* size_out) {
  const bool is_of_the_host = key == CL_MEM_HOST_PTR || key == CL_MEM_USES_SVM_POINTER;
  if (!is_of_the_host || query<void*>("clGetMemObjectInfo", driver.clGetMemObjectInfo, buffer,
                                      CL_MEM_HOST_PTR) == nullptr)
    return driver.clGetMemObjectInfo(buffer, key, capacity, out, size_out);
  const auto contents = hold_contents(buffer);
  const reply with{capacity, out, size_out};
  return key == CL_MEM_HOST_PTR ? with.value(contents->host)
                                : with.value<cl_bool>(is_shared(contents->host, contents->size));
}

cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* info, cl_int* status_out) {
  return guard_creation<cl_mem>(status_out, [&](cl_mem& kept) {
    cl_mem made = create("clCreateSubBuffer", driver.clCreateSubBuffer, parent, flags, type, info);
    return adopt_buffer(made, kept, [&](buffer_contents& contents) {
      const auto whole = hold_contents(parent);
      const auto& region = *static_cast<const cl_buffer_region*>(info);
      contents.data = whole->data + region.origin;
      contents.host = whole->host + region.origin;
      contents.size = region.size;
      contents.own = whole->own;
    });
  });
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint waits, const cl_event* list, cl_event* event,
                 cl_int* status_out) {
  return guard_creation<void*>(status_out, [&](void*& mapped) {
    void* drivers = create("clEnqueueMapBuffer", driver.clEnqueueMapBuffer, queue, buffer, CL_TRUE,
                           flags, offset, size, waits, list, event);
    const auto contents = hold_contents(buffer);
    const cl_int status = submit_transfer({queue, waits, list, event, blocking}, [=] {
      if (contents->host != contents->data && flags != CL_MAP_WRITE_INVALIDATE_REGION)
        std::memcpy(contents->host + offset, contents->data + offset, size);
    });
    if (status != CL_SUCCESS) {
      driver.clEnqueueUnmapMemObject(queue, buffer, drivers, 0, nullptr, nullptr);
      return status;
    }
    const std::lock_guard lock(contents->mutex);
    contents->mappings.push_back({drivers, offset, size, flags != CL_MAP_READ});
    mapped = contents->host + offset;
    return CL_SUCCESS;
  });
}

cl_int unmap_buffer(cl_command_queue queue, cl_mem buffer, void* pointer, cl_uint waits,
                    const cl_event* list, cl_event* event) {
  const auto contents = hold_contents(buffer);
  std::unique_lock lock(contents->mutex);
  auto& all = contents->mappings;
  const auto found = std::find_if(all.begin(), all.end(), [&](const mapping& each) {
    return contents->host + each.offset == pointer;
  });
  if (found == all.end()) return CL_INVALID_VALUE;
  const mapping ended = *found;
  accepted(
      driver.clEnqueueUnmapMemObject(queue, buffer, ended.drivers_pointer, waits, list, event));
  all.erase(found);
  lock.unlock();
  return submit_transfer({queue, waits, list, event}, [=] {
    if (contents->host != contents->data && ended.is_written)
      std::memcpy(contents->data + ended.offset, contents->host + ended.offset, ended.size);
  });
}

}  // namespace

std::shared_ptr<buffer_contents> find_contents(cl_mem buffer) { return buffers().find(buffer); }

std::shared_ptr<buffer_contents> hold_contents(cl_mem buffer) {
  const auto found = find_contents(buffer);
  if (found == nullptr) accepted(CL_INVALID_MEM_OBJECT);
  return {hold(buffer, driver.clRetainMemObject, driver.clReleaseMemObject), found.get()};
}

void* buffer_extension(std::string_view name) {
  // The driver reads the same properties in both.
  return name == "clCreateBufferWithPropertiesINTEL"
             ? reinterpret_cast<void*>(create_with_properties)
             : nullptr;
}

void hook_buffers(cl_icd_dispatch& table) {
  table.clCreateBuffer = create_buffer;
  table.clCreateBufferWithProperties = create_with_properties;
  table.clCreateSubBuffer = create_sub_buffer;
  table.clGetMemObjectInfo = guarded<buffer_info>;
  table.clEnqueueMapBuffer = map_buffer;
  table.clEnqueueUnmapMemObject = guarded<unmap_buffer>;
}

}  // namespace lanepack::detail::layer::intel
