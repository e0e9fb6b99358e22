// NumPy's DLPack knows no bfloat16, so such a tensor passes through it as uint16.
#include <nanobind/ndarray.h>

#include <string_view>

#include "binding.hpp"

namespace lanepack::python {
namespace {

struct versioned_tensor {
  std::uint64_t version;
  void* context;
  void (*deleter)(void*);
  std::uint64_t flags;
  nb::dlpack::dltensor tensor;
};

/// Changes the type code of the tensor in `capsule`, if that is `from` and of 16 bits.
bool relabel_tensor(const nb::capsule& capsule, std::uint8_t from, std::uint8_t to) {
  const bool is_versioned = capsule.name() == std::string_view("dltensor_versioned");
  nb::dlpack::dtype& item =
      is_versioned ? static_cast<versioned_tensor*>(capsule.data())->tensor.dtype
                   : static_cast<nb::dlpack::dltensor*>(capsule.data("dltensor"))->dtype;
  if (item.code != from || item.bits != 16) return false;
  item.code = to;
  return true;
}

}  // namespace

void bind_dlpack(nb::module_& m) { m.def("relabel_tensor", relabel_tensor); }

}  // namespace lanepack::python
