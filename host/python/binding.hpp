// What the files of lanepack._core share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <memory>

#include "lanepack/lanepack.hpp"

namespace lanepack::python {

namespace nb = nanobind;
using address = std::uintptr_t;
using without_gil = nb::call_guard<nb::gil_scoped_release>;
template <class Item>
using array_of = nb::ndarray<Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

inline address address_of(const void* object) { return reinterpret_cast<address>(object); }

template <class Pointer>
Pointer pointer(address number) {
  return reinterpret_cast<Pointer>(number);  // NOLINT(performance-no-int-to-ptr)
}

/// The memory of a C-contiguous array of any dtype. `access` is PyBUF_SIMPLE or PyBUF_WRITABLE.
class array_bytes {
 public:
  array_bytes(nb::handle array, int access) {
    if (PyObject_GetBuffer(array.ptr(), &view_, access) != 0) throw nb::python_error();
  }
  array_bytes(const array_bytes&) = delete;
  array_bytes& operator=(const array_bytes&) = delete;
  ~array_bytes() { PyBuffer_Release(&view_); }

  char* data() const { return static_cast<char*>(view_.buf); }
  size_t size() const { return static_cast<size_t>(view_.len); }

 private:
  Py_buffer view_{};
};

using new_bytes = nb::ndarray<nb::numpy, std::uint8_t, nb::ndim<1>>;

inline new_bytes bytes_in(const std::shared_ptr<void>& block, size_t size) {
  const nb::capsule owner(new std::shared_ptr<void>(block), [](void* held) noexcept {
    delete static_cast<std::shared_ptr<void>*>(held);
  });
  return {block.get(), {size}, owner};
}

void bind_algorithms(nb::module_& m);
void bind_arrow(nb::module_& m);
void bind_arrow_text(nb::module_& m);
void bind_bits(nb::module_& m);
void bind_dlpack(nb::module_& m);
void bind_steps(nb::module_& m);

}  // namespace lanepack::python
