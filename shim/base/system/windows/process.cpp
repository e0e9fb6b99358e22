// Windows has no fork, and no cap on a 64-bit address space or on its mappings.
#include "base/system/process.hpp"

#include <windows.h>

#include <cstdint>

namespace lanepack::detail {

void on_fork(void (* /*in_child*/)()) {}

std::string memory_cap_hint() { return {}; }

size_t spare_mappings() { return SIZE_MAX; }

void* opencl_symbol(const char* name) {
  return reinterpret_cast<void*>(::GetProcAddress(::GetModuleHandleW(L"OpenCL.dll"), name));
}

}  // namespace lanepack::detail
