// What the files of lanepack._core share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>

#include "lanepack/lanepack.hpp"

namespace lanepack::python {

namespace nb = nanobind;
using address = std::uintptr_t;
using without_gil = nb::call_guard<nb::gil_scoped_release>;
template <class Item>
using array_of = nb::ndarray<Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

inline address address_of(const void* object) { return reinterpret_cast<address>(object); }

void bind_algorithms(nb::module_& m);
void bind_arrow(nb::module_& m);
void bind_bits(nb::module_& m);
void bind_dlpack(nb::module_& m);

}  // namespace lanepack::python
