#include "memory/region.hpp"

#include "device/api.hpp"
#include "types/computation.hpp"

namespace lanepack::detail {

region locate(const span& items, cl_context context, access use, const char* what) {
  if (items.memory() == nullptr) {
    require_stored(items, what);
    return {};
  }
  const auto get = [&](auto zero, cl_mem_info key) {
    return query<decltype(zero)>("clGetMemObjectInfo", clGetMemObjectInfo, items.memory(), key);
  };
  if (get(cl_context{}, CL_MEM_CONTEXT) != context) {
    throw error(std::string(what) +
                " is in another context; make it in the engine's, or make an engine from a queue "
                "of that context");
  }
  const auto flags = get(cl_mem_flags{}, CL_MEM_FLAGS);
  if ((flags & (use == access::read ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY)) != 0) {
    throw error(std::string(what) + " is in a " + (use == access::read ? "write" : "read") +
                "-only buffer; make it with CL_MEM_READ_WRITE");
  }

  region located{items.memory(), items.byte_offset()};
  cl_mem parent = get(cl_mem{}, CL_MEM_ASSOCIATED_MEMOBJECT);
  if (parent != nullptr) located = {parent, located.begin + get(size_t{}, CL_MEM_OFFSET)};
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
    std::uintptr_t address = 0;
    const cl_int status =
        clGetMemObjectInfo(located.root, CL_MEM_HOST_PTR, sizeof(address), &address, nullptr);
    // Intel's CPU runtime (2026.22) makes a buffer over shared virtual memory a part of a parent
    // that cannot be queried. That parent still tells which buffers share their bytes.
    if (status != CL_INVALID_MEM_OBJECT) {
      check(status, "clGetMemObjectInfo");
      located = {nullptr, located.begin + address};
    }
  }
  located.end = located.begin + items.size_bytes();
  return located;
}

std::uint64_t allocation_bytes(const span& items) {
  cl_mem memory = items.memory();
  if (memory == nullptr) return 0;
  cl_mem parent =
      query<cl_mem>("clGetMemObjectInfo", clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  return query<size_t>("clGetMemObjectInfo", clGetMemObjectInfo,
                       parent != nullptr ? parent : memory, CL_MEM_SIZE);
}

void require_aligned(const region& located, std::uint64_t alignment, const char* what) {
  if (located.begin % alignment != 0) {
    throw error(std::string(what) + " must start at a multiple of " + std::to_string(alignment) +
                " bytes");
  }
}

}  // namespace lanepack::detail
