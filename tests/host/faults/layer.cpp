#include "host/faults/layer.hpp"

#include <CL/cl_layer.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace lanepack::test::layer {
namespace {

struct object {
  const char* origin = "unknown";
  int references = 0;
};

struct state {
  const cl_icd_dispatch* next = nullptr;
  cl_icd_dispatch own{};
  std::mutex mutex;  // Guards the rest.
  std::optional<size_t> passing;
  std::string failed;
  std::map<const void*, object> objects;
};

/// Never destroyed, since OpenCL may be called at exit.
state& the() {
  static auto* const only = new state;
  return *only;
}

bool fails_now(const char* name) {
  const std::lock_guard lock(the().mutex);
  if (!the().passing || (*the().passing)-- != 0) return false;
  the().passing.reset();
  the().failed = name;
  return true;
}

void count(const void* handle, int change) {
  const std::lock_guard lock(the().mutex);
  if ((the().objects[handle].references += change) == 0) the().objects.erase(handle);
}

void made(const void* handle, const char* origin) {
  const std::lock_guard lock(the().mutex);
  if (handle != nullptr) the().objects[handle] = {origin, 1};
}

/// Stands in for the dispatch table's `Entry`.
template <auto Entry, class = decltype(Entry)>
struct stand_in;

template <auto Entry, class Result, class... Parameters>
struct stand_in<Entry, Result (CL_API_CALL* cl_icd_dispatch::*)(Parameters...)> {
  static inline const char* name = nullptr;

  /// The last parameter of a call that returns an object is its status; that of a command, its
  /// event.
  static Result CL_API_CALL fallible(Parameters... arguments) {
    const std::tuple all(arguments...);
    const auto last = std::get<sizeof...(Parameters) - 1>(all);
    if constexpr (std::is_pointer_v<Result>) {
      if (fails_now(name)) {
        if (last != nullptr) *last = status;
        return nullptr;
      }
      const Result result = (the().next->*Entry)(arguments...);
      if (!std::is_same_v<Result, void*>) made(result, name);
      return result;
    } else {
      if (fails_now(name)) return status;
      const cl_int result = (the().next->*Entry)(arguments...);
      if (result != CL_SUCCESS) return result;
      if constexpr (std::is_same_v<decltype(last), cl_event* const>) {
        if (last != nullptr) made(*last, name);
      } else if constexpr ((std::is_same_v<Parameters, cl_kernel*> || ...)) {
        const cl_kernel* kernels = std::get<cl_kernel*>(all);
        for (cl_uint k = 0; kernels != nullptr && k < std::get<cl_uint>(all); ++k)
          made(kernels[k], name);
      }
      return result;
    }
  }

  template <int Change>
  static Result CL_API_CALL counted(Parameters... handle) {
    count(handle..., Change);
    return (the().next->*Entry)(handle...);
  }
};

void replace_entries(cl_icd_dispatch& table) {
#define FALLIBLE(call)                             \
  stand_in<& cl_icd_dispatch::call>::name = #call; \
  table.call = stand_in<&cl_icd_dispatch::call>::fallible
#define COUNTED(kind)                                                            \
  table.clRetain##kind = stand_in<&cl_icd_dispatch::clRetain##kind>::counted<1>; \
  table.clRelease##kind = stand_in<&cl_icd_dispatch::clRelease##kind>::counted<-1>
  FALLIBLE(clBuildProgram);
  FALLIBLE(clCreateBuffer);
  FALLIBLE(clCreateCommandQueue);
  FALLIBLE(clCreateContext);
  FALLIBLE(clCreateKernel);
  FALLIBLE(clCreateKernelsInProgram);
  FALLIBLE(clCreateProgramWithBinary);
  FALLIBLE(clCreateProgramWithSource);
  FALLIBLE(clEnqueueCopyBuffer);
  FALLIBLE(clEnqueueFillBuffer);
  FALLIBLE(clEnqueueMapBuffer);
  FALLIBLE(clEnqueueMarkerWithWaitList);
  FALLIBLE(clEnqueueNDRangeKernel);
  FALLIBLE(clEnqueueReadBuffer);
  FALLIBLE(clEnqueueUnmapMemObject);
  FALLIBLE(clEnqueueWriteBuffer);
  FALLIBLE(clFinish);
  FALLIBLE(clFlush);
  FALLIBLE(clGetCommandQueueInfo);
  FALLIBLE(clGetDeviceIDs);
  FALLIBLE(clGetDeviceInfo);
  FALLIBLE(clGetEventInfo);
  FALLIBLE(clGetKernelSubGroupInfo);
  FALLIBLE(clGetKernelWorkGroupInfo);
  FALLIBLE(clGetMemObjectInfo);
  FALLIBLE(clGetPlatformIDs);
  FALLIBLE(clGetPlatformInfo);
  FALLIBLE(clGetProgramBuildInfo);
  FALLIBLE(clGetProgramInfo);
  FALLIBLE(clSetKernelArg);
  FALLIBLE(clWaitForEvents);
  COUNTED(CommandQueue);
  COUNTED(Context);
  COUNTED(Event);
  COUNTED(Kernel);
  COUNTED(MemObject);
  COUNTED(Program);
#undef COUNTED
#undef FALLIBLE
}

}  // namespace

bool is_loaded() { return the().next != nullptr; }

void fail_after(size_t passing) {
  const std::lock_guard lock(the().mutex);
  the().passing = passing;
}

std::string stop_failing() {
  const std::lock_guard lock(the().mutex);
  the().passing.reset();
  return std::exchange(the().failed, {});
}

std::map<std::string, int> references() {
  const std::lock_guard lock(the().mutex);
  std::map<std::string, int> by_origin;
  for (const auto& [handle, held] : the().objects) by_origin[held.origin] += held.references;
  return by_origin;
}

}  // namespace lanepack::test::layer

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info key, size_t room, void* value, size_t* bytes) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (key != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof version))
    return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, &version, sizeof version);
  if (bytes != nullptr) *bytes = sizeof version;
  return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint offered, const cl_icd_dispatch* next, cl_uint* entries,
                               const cl_icd_dispatch** own) {
  auto& layer = lanepack::test::layer::the();
  *entries = std::min<cl_uint>(offered, sizeof(cl_icd_dispatch) / sizeof(void*));
  layer.next = next;
  std::memcpy(&layer.own, next, *entries * sizeof(void*));
  lanepack::test::layer::replace_entries(layer.own);
  *own = &layer.own;
  return CL_SUCCESS;
}
