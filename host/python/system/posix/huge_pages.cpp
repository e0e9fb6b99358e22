#include "system/huge_pages.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "lanepack/error.hpp"

namespace lanepack::python {

buffer allocate_in_huge_pages(cl_context context, size_t bytes) {
  const size_t whole = (bytes + huge_page - 1) / huge_page * huge_page;
  std::unique_ptr<void, void (*)(void*)> pages(std::aligned_alloc(huge_page, whole), std::free);
  if (!pages) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(pages.get(), whole, MADV_HUGEPAGE);
#endif
  cl_int status = CL_SUCCESS;
  buffer made(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes, pages.get(), &status));
  if (status != CL_SUCCESS) throw opencl_error("clCreateBuffer", status);
  // The driver alone knows when the last command has done with the pages.
  const auto free_pages = [](cl_mem, void* owned) { std::free(owned); };
  status = clSetMemObjectDestructorCallback(made, free_pages, pages.get());
  if (status != CL_SUCCESS) throw opencl_error("clSetMemObjectDestructorCallback", status);
  static_cast<void>(pages.release());
  return made;
}

}  // namespace lanepack::python
