#include "base/system/pages.hpp"

#include <sys/mman.h>

#include <new>

namespace lanepack::detail {

void* new_pages(size_t bytes) {
  void* const first = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (first == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(first, bytes, MADV_HUGEPAGE);
#endif
  return first;
}

void delete_pages(void* first, size_t bytes) noexcept { munmap(first, bytes); }

bool offer_pages([[maybe_unused]] void* first, [[maybe_unused]] size_t bytes) noexcept {
#if defined(__linux__) && defined(MADV_FREE)
  return madvise(first, bytes, MADV_FREE) == 0;
#else
  return false;
#endif
}

}  // namespace lanepack::detail
