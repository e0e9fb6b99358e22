// Calling OpenCL through a dispatch table, so that a loader layer can pass its own.
#pragma once

#include <CL/cl_icd.h>

#include <memory>
#include <string>
#include <vector>

#include "lanepack/error.hpp"

namespace lanepack::detail {

/// The entry points of the ICD loader that this program is linked with.
const cl_icd_dispatch& loader_api();

/// An object, and the entry point that releases it.
template <class Handle>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int(CL_API_CALL*)(Handle)>;

inline void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw opencl_error(call, status);
}

/// Such a failure says nothing about the device, so it must not pass for a driver's answer.
inline bool is_out_of_memory(cl_int status) {
  return status == CL_OUT_OF_HOST_MEMORY || status == CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

/// For a call that a driver may refuse.
inline void check_memory(cl_int status, const char* call) {
  if (is_out_of_memory(status)) throw opencl_error(call, status);
}

/// Calls a `clCreate*` function, whose last parameter is its status.
template <class Function, class... Arguments>
auto create(const char* call, Function function, const Arguments&... arguments) {
  cl_int status = CL_SUCCESS;
  auto* object = function(arguments..., &status);
  check(status, call);
  return object;
}

/// Calls a `clGet*Info` function for one value. `keys` are its parameters before the size.
template <class T, class Function, class... Keys>
T query(const char* call, Function function, const Keys&... keys) {
  T value{};
  check(function(keys..., sizeof(T), &value, nullptr), call);
  return value;
}

template <class T, class Function, class... Keys>
std::vector<T> query_list(const char* call, Function function, const Keys&... keys) {
  size_t bytes = 0;
  check(function(keys..., 0, nullptr, &bytes), call);
  std::vector<T> values(bytes / sizeof(T));
  if (bytes != 0) check(function(keys..., bytes, values.data(), nullptr), call);
  return values;
}

template <class Function, class... Keys>
std::string query_text(const char* call, Function function, const Keys&... keys) {
  auto text = query_list<char>(call, function, keys...);
  text.push_back('\0');
  return text.data();
}

}  // namespace lanepack::detail
