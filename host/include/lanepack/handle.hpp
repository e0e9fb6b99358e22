// Shared ownership of OpenCL objects.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <utility>

namespace lanepack {
namespace detail {

#define LANEPACK_COUNTED(type, name)                          \
  inline void retain(type object) { clRetain##name(object); } \
  inline void release(type object) { clRelease##name(object); }
LANEPACK_COUNTED(cl_context, Context)
LANEPACK_COUNTED(cl_command_queue, CommandQueue)
LANEPACK_COUNTED(cl_mem, MemObject)
LANEPACK_COUNTED(cl_program, Program)
LANEPACK_COUNTED(cl_kernel, Kernel)
LANEPACK_COUNTED(cl_event, Event)
#undef LANEPACK_COUNTED

}  // namespace detail

/// Holds one reference to an OpenCL object, and converts to the plain handle.
template <class T>
class handle {
 public:
  handle() = default;
  /// Takes over a reference that the caller owns, as `clCreate*` returns it.
  explicit handle(T object) noexcept : object_(object) {}
  /// Adds a reference of its own.
  static handle share(T object) noexcept {
    if (object != nullptr) detail::retain(object);
    return handle(object);
  }

  handle(const handle& other) noexcept : handle(share(other.object_)) {}
  handle(handle&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  handle& operator=(handle other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~handle() {
    if (object_ != nullptr) detail::release(object_);
  }

  T get() const noexcept { return object_; }
  operator T() const noexcept { return object_; }

 private:
  T object_ = nullptr;
};

using buffer = handle<cl_mem>;

}  // namespace lanepack
