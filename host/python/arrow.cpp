// Arrow's columns, and the capsules in which other libraries pass them. What a format means to a
// function is for lanepack/_columns/arrow.py to know.
#include <algorithm>

#include "binding.hpp"
#include "lanepack/arrow_abi.hpp"

namespace lanepack::python {
namespace {

constexpr const char* name_of(const ArrowSchema*) { return "arrow_schema"; }
constexpr const char* name_of(const ArrowArray*) { return "arrow_array"; }
constexpr const char* name_of(const ArrowArrayStream*) { return "arrow_array_stream"; }

template <class Struct>
Struct* struct_in(const nb::capsule& capsule) {
  return static_cast<Struct*>(capsule.data(name_of(static_cast<Struct*>(nullptr))));
}

template <class Struct, class Tree>
nb::capsule capsule_of(const Tree& tree) {
  auto* made = new Struct{};
  nb::capsule capsule(made, name_of(made), [](void* held) noexcept {
    const std::unique_ptr<Struct> own(static_cast<Struct*>(held));
    if (own->release != nullptr) own->release(own.get());
  });
  export_arrow(tree, made);
  return capsule;
}

/// Each row of `whole` has `entries` rows of its child `k`.
arrow_column child_of(const arrow_column& whole, size_t k, std::int64_t entries) {
  arrow_column child{whole.field.children.at(k), {}};
  child.chunks.reserve(whole.chunks.size());
  for (const arrow_chunk& chunk : whole.chunks) {
    arrow_chunk& part = child.chunks.emplace_back(chunk.children.at(k));
    part.offset += chunk.offset * entries;
    part.length = chunk.length * entries;
    if (part.null_count != 0) part.null_count = -1;
  }
  return child;
}

/// The bits of buffer `k`, chunk after chunk. False, with none written, if no chunk has it.
bool join_bits(const arrow_column& column, size_t k, const array_of<std::uint64_t>& words) {
  if (column.rows() / 64 + 2 > words.size()) throw error("the bits do not fit");
  const auto bytes_of = [k](const arrow_chunk& chunk) {
    const bool is_unused = k == 0 && chunk.null_count == 0;
    return static_cast<const std::uint8_t*>(is_unused ? nullptr : chunk.buffers.at(k));
  };
  if (std::none_of(column.chunks.begin(), column.chunks.end(), bytes_of)) return false;
  std::uint64_t at = 0;
  for (const arrow_chunk& chunk : column.chunks) {
    append_bits(bytes_of(chunk), chunk.offset, chunk.length, words.data(), at);
    at += chunk.length;
  }
  return true;
}

new_bytes join_items(const arrow_column& column, size_t width) {
  const auto block = host_block(column.rows() * width);
  char* next = static_cast<char*>(block.get());
  for (const arrow_chunk& chunk : column.chunks) {
    if (chunk.length == 0) continue;
    const char* const items = static_cast<const char*>(chunk.buffers.at(1));
    next = std::copy_n(items + chunk.offset * width, chunk.length * width, next);
  }
  return bytes_in(block, column.rows() * width);
}

arrow_column filter_column(const engine& owner, const arrow_column& rows,
                           const array_of<const std::uint8_t>& bits) {
  if (rows.rows() > 8 * bits.size()) throw error("the filter lacks rows");
  return filter_arrow(owner, rows, bits.data());
}

/// The rows of any C-contiguous array are Arrow's bytes of one length.
new_bytes filter_rows(const engine& owner, nb::handle array, std::int64_t rows,
                      const array_of<const std::uint8_t>& bits) {
  const array_bytes items(array, PyBUF_SIMPLE);
  const size_t width = rows != 0 ? items.size() / rows : 0;
  const arrow_column column{{"w:" + std::to_string(width)},
                            {{rows, 0, 0, {nullptr, items.data()}}}};
  const arrow_chunk kept = [&] {
    const nb::gil_scoped_release released;
    return filter_column(owner, column, bits).chunks[0];
  }();
  return bytes_in({kept.owner, const_cast<void*>(kept.buffers[1])}, kept.length * width);
}

}  // namespace

void bind_arrow(nb::module_& m) {
  nb::class_<arrow_field>(m, "ArrowField")
      .def_ro("format", &arrow_field::format)
      .def_prop_ro("metadata",
                   [](const arrow_field& field) {
                     return nb::bytes(field.metadata.data(), field.metadata.size());
                   })
      .def_ro("children", &arrow_field::children)
      .def_ro("dictionary", &arrow_field::dictionary)
      .def("child_names",
           [](const arrow_field& field) {
             nb::list names;
             for (const arrow_field& child : field.children) names.append(child.name);
             return names;
           })
      .def("capsule", capsule_of<ArrowSchema, arrow_field>);
  nb::class_<arrow_chunk>(m, "ArrowChunk")
      .def_ro("length", &arrow_chunk::length)
      .def_ro("null_count", &arrow_chunk::null_count)
      .def_ro("offset", &arrow_chunk::offset)
      .def("buffer", [](const arrow_chunk& own, size_t k) { return address_of(own.buffers.at(k)); })
      .def("child", [](const arrow_chunk& own, size_t k) { return own.children.at(k); })
      .def_ro("dictionary", &arrow_chunk::dictionary, nb::rv_policy::copy)
      .def("capsule", capsule_of<ArrowArray, arrow_chunk>);
  nb::class_<arrow_column>(m, "ArrowColumn")
      .def_static("of_array",
                  [](const nb::capsule& schema, const nb::capsule& array) {
                    return import_arrow(struct_in<ArrowSchema>(schema),
                                        struct_in<ArrowArray>(array));
                  })
      .def_static("of_stream",
                  [](const nb::capsule& capsule) {
                    auto* const stream = struct_in<ArrowArrayStream>(capsule);
                    const nb::gil_scoped_release released;
                    return import_arrow(stream);
                  })
      .def_ro("field", &arrow_column::field, nb::rv_policy::reference_internal)
      .def_ro("chunks", &arrow_column::chunks)
      .def("chunk_count", [](const arrow_column& column) { return column.chunks.size(); })
      .def("rows", &arrow_column::rows)
      .def("child", child_of)
      .def("join_bits", join_bits, without_gil())
      .def("join_items", join_items)
      .def("capsule", capsule_of<ArrowArrayStream, arrow_column>);
  m.def("filter_arrow", filter_column, without_gil());
  m.def("filter_rows", filter_rows);
}

}  // namespace lanepack::python
