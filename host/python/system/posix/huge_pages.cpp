#include "huge_pages.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "device/api.hpp"

namespace lanepack::python {

buffer allocate_in_huge_pages(cl_context context, size_t bytes) {
  const size_t whole = (bytes + huge_page - 1) / huge_page * huge_page;
  std::unique_ptr<void, void (*)(void*)> pages(std::aligned_alloc(huge_page, whole), std::free);
  if (!pages) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(pages.get(), whole, MADV_HUGEPAGE);
#endif
  buffer made(detail::create("clCreateBuffer", clCreateBuffer, context, CL_MEM_USE_HOST_PTR, bytes,
                             pages.get()));
  // The driver alone knows when the last command has done with the pages.
  const auto free_pages = [](cl_mem, void* owned) { std::free(owned); };
  detail::check(clSetMemObjectDestructorCallback(made, free_pages, pages.get()),
                "clSetMemObjectDestructorCallback");
  static_cast<void>(pages.release());
  return made;
}

}  // namespace lanepack::python
