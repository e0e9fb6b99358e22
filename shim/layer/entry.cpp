// The functions that an ICD loader looks for in a layer.
#include <CL/cl_layer.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <mutex>

#include "layer/cpu/hooks.hpp"
#include "layer/nvidia/hooks.hpp"

using namespace lanepack::detail::layer;

namespace {

void hook_all(cl_icd_dispatch& table) {
  for (const auto hook : {hook_devices, hook_lifetimes, hook_builds, hook_link,
                          hook_program_queries, hook_binaries, hook_kernel_queries})
    hook(table);
}

void hook_cpus(cl_icd_dispatch& table) {
  cpu::rest = next;
  hook_all(cpu::rest);
  table.clGetDeviceInfo = cpu::device_info;
  for (const auto hook :
       {cpu::hook_builds, cpu::hook_binaries, cpu::hook_kernels, cpu::hook_launches})
    hook(table);
  if (asked.like != nullptr) cpu::hook_disguise(table);
}

/// `next` leads through the library that holds `address`, so that must outlast every dlclose.
void keep_loaded(void* address) {
  Dl_info library{};
  if (dladdr(address, &library) != 0)
    dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/// A process may hold several loaders. Each gets the same hooks, which call on through the first:
/// an object leads to its own driver, whichever loader it came from.
cl_int start(void* in_loader, cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_out,
             const cl_icd_dispatch** table_out) {
  static std::mutex starting;
  constexpr size_t last_used = offsetof(cl_icd_dispatch, clGetKernelSubGroupInfo) / sizeof(void*);
  if (entries <= last_used || target == nullptr || entries_out == nullptr || table_out == nullptr)
    return CL_INVALID_VALUE;
  const std::lock_guard lock(starting);
  if (shown.clGetDeviceInfo == nullptr) {
    try {
      asked = read_settings();
    } catch (const std::exception& failure) {
      std::fprintf(stderr, "lanepack: %s\n", failure.what());
      return CL_INVALID_VALUE;
    }
    keep_loaded(in_loader);
    std::memcpy(&next, target, std::min(sizeof(next), entries * sizeof(void*)));
    servers = {cpu::make_offer, nvidia::make_offer};
    finish_build = nvidia::rebuild_if_needed;
    hook_all(shown);
    if (asked.transforms_cpus()) hook_cpus(shown);
  }
  *entries_out = sizeof(shown) / sizeof(void*);
  *table_out = &shown;  // The loader fills what a layer leaves empty from the next table.
  return CL_SUCCESS;
}

}  // namespace

cl_int clGetLayerInfo(cl_layer_info key, size_t capacity, void* out, size_t* size_out) {
  const reply with{capacity, out, size_out};
  if (key == CL_LAYER_API_VERSION)
    return with.value<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
  return key == CL_LAYER_NAME ? with.text("lanepack") : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_out,
                   const cl_icd_dispatch** table_out) {
  return start(__builtin_return_address(0), entries, target, entries_out, table_out);
}

// Khronos's loader of 2026 looks only for this one, which older headers do not declare. No
// property is defined yet.
extern "C" cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch* target,
                                            cl_uint* entries_out, const cl_icd_dispatch** table_out,
                                            const cl_ulong* /*properties*/) {
  return start(__builtin_return_address(0), entries, target, entries_out, table_out);
}
