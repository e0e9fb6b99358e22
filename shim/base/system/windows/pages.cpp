#include "base/system/pages.hpp"

#include <new>

#include "base/system/windows/win32.hpp"

namespace lanepack::detail {

void* new_pages(size_t bytes) {
  void* const first = VirtualAlloc(nullptr, bytes, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
  if (first == nullptr) throw std::bad_alloc();
  return first;
}

void delete_pages(void* first, size_t /*bytes*/) noexcept { VirtualFree(first, 0, MEM_RELEASE); }

bool offer_pages(void* /*first*/, size_t /*bytes*/) noexcept { return false; }

}  // namespace lanepack::detail
