// Windows gives large pages only to a process with a privilege that few have.
#include "system/huge_pages.hpp"

#include "lanepack/error.hpp"

namespace lanepack::python {

buffer allocate_in_huge_pages(cl_context context, size_t bytes) {
  cl_int status = CL_SUCCESS;
  buffer made(clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status));
  if (status != CL_SUCCESS) throw opencl_error("clCreateBuffer", status);
  return made;
}

}  // namespace lanepack::python
