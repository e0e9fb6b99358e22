// What every intercepted call shares.
#pragma once

#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "device/api.hpp"
#include "layer/core/settings.hpp"

namespace lanepack::detail::layer {

/// The next layer, or the driver. Set once, before any hook runs.
inline cl_icd_dispatch next{};
/// The layer's own table, which answers as the application is answered.
inline cl_icd_dispatch shown{};
inline settings asked;

// Each puts one file's functions into the layer's table.
void hook_devices(cl_icd_dispatch& table);
void hook_lifetimes(cl_icd_dispatch& table);
void hook_builds(cl_icd_dispatch& table);
void hook_link(cl_icd_dispatch& table);
void hook_program_queries(cl_icd_dispatch& table);
void hook_binaries(cl_icd_dispatch& table);
void hook_kernel_queries(cl_icd_dispatch& table);

/// Runs a function that returns a status, and turns what it throws into one.
template <class Body>
cl_int guard(Body body) noexcept {
  try {
    return body();
  } catch (const opencl_error& failure) {
    return failure.status();
  } catch (const std::exception&) {
    return CL_OUT_OF_HOST_MEMORY;
  }
}

/// The same for a `clCreate*` call. `body` sets its argument to the new object.
template <class Object, class Body>
Object guard_creation(cl_int* status_out, Body body) noexcept {
  Object made = nullptr;
  const cl_int status = guard([&] { return body(made); });
  if (status_out != nullptr) *status_out = status;
  return made;
}

/// The last three parameters of a `clGet*Info` call.
struct reply {
  size_t capacity;
  void* out;
  size_t* size_out;

  cl_int bytes(const void* data, size_t size) const {
    if (out != nullptr && capacity < size) return CL_INVALID_VALUE;
    if (out != nullptr && size != 0) std::memcpy(out, data, size);
    if (size_out != nullptr) *size_out = size;
    return CL_SUCCESS;
  }

  template <class T>
  cl_int value(T answer) const {
    return bytes(&answer, sizeof(T));
  }

  template <class T>
  cl_int list(const std::vector<T>& answer) const {
    return bytes(answer.data(), answer.size() * sizeof(T));
  }

  cl_int text(const std::string& answer) const { return bytes(answer.c_str(), answer.size() + 1); }
};

}  // namespace lanepack::detail::layer
