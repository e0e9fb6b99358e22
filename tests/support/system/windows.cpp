#include "base/system/windows/win32.hpp"
#include "support/system.hpp"
// It needs windows.h first.
#include <psapi.h>

namespace lanepack::test {

void set_variable(const char* name, const std::string& value) {
  SetEnvironmentVariableW(detail::win32::widen(name).c_str(), detail::win32::widen(value).c_str());
}

void move_settings(const std::filesystem::path& home) { set_variable("APPDATA", home.u8string()); }

size_t peak_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

size_t page_bytes() { return 4096; }

char* map_pages(size_t bytes) {
  return static_cast<char*>(VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_NOACCESS));
}

bool protect_pages(char* first, size_t bytes, rights given) {
  DWORD before = 0;
  const DWORD reads = given == rights::none ? PAGE_NOACCESS : PAGE_READONLY;
  return VirtualProtect(first, bytes, given == rights::write ? PAGE_READWRITE : reads, &before);
}

void unmap_pages(char* first, size_t /*bytes*/) { VirtualFree(first, 0, MEM_RELEASE); }

}  // namespace lanepack::test
