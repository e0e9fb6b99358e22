// Windows gives large pages only to a process with a privilege that few have.
#include "huge_pages.hpp"

#include "device/api.hpp"

namespace lanepack::python {

buffer allocate_in_huge_pages(cl_context context, size_t bytes) {
  return buffer(
      detail::create("clCreateBuffer", clCreateBuffer, context, CL_MEM_READ_WRITE, bytes, nullptr));
}

}  // namespace lanepack::python
