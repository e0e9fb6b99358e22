// What NumPy's DLPack does not tell, or does not know. See lanepack/_arrays/tensors.py.
#include <nanobind/stl/pair.h>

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

/// A null pointer for a tensor from before DLPack 1.0.
versioned_tensor* versioned_in(const nb::capsule& capsule) {
  const bool is_versioned = capsule.name() == std::string_view("dltensor_versioned");
  return is_versioned ? static_cast<versioned_tensor*>(capsule.data()) : nullptr;
}

nb::dlpack::dltensor& tensor_in(const nb::capsule& capsule) {
  if (versioned_tensor* const versioned = versioned_in(capsule)) return versioned->tensor;
  return *static_cast<nb::dlpack::dltensor*>(capsule.data("dltensor"));
}

/// Changes the type code of the tensor in `capsule`, if that is `from` and of so many bits.
bool relabel_tensor(const nb::capsule& capsule, std::uint8_t bits, std::uint8_t from,
                    std::uint8_t to) {
  nb::dlpack::dtype& item = tensor_in(capsule).dtype;
  if (item.code != from || item.bits != bits) return false;
  item.code = to;
  return true;
}

/// The address of the first item, and DLPack's flags.
std::pair<address, std::uint64_t> locate_tensor(const nb::capsule& capsule) {
  const versioned_tensor* const versioned = versioned_in(capsule);
  const nb::dlpack::dltensor& tensor = tensor_in(capsule);
  return {address_of(tensor.data) + tensor.byte_offset,
          versioned != nullptr ? versioned->flags : 0};
}

}  // namespace

void bind_dlpack(nb::module_& m) {
  m.def("relabel_tensor", relabel_tensor);
  m.def("locate_tensor", locate_tensor);
}

}  // namespace lanepack::python
