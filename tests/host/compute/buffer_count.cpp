#include "buffer_count.hpp"

#include <dlfcn.h>

#include <atomic>
#include <lanepack/handle.hpp>

namespace {
std::atomic<std::uint64_t> made{0};
}

std::uint64_t buffers_made() { return made; }

extern "C" cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size,
                                 void* host_ptr, cl_int* errcode_ret) {
  static const auto next =
      reinterpret_cast<decltype(&clCreateBuffer)>(dlsym(RTLD_NEXT, "clCreateBuffer"));
  ++made;
  return next(context, flags, size, host_ptr, errcode_ret);
}
