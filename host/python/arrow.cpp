// The Arrow C data and stream interfaces, as trees that Python can read and build. What a format
// means is for lanepack/_columns/arrow.py to know.
#include <nanobind/stl/pair.h>

#include <cstring>
#include <mutex>

#include "arrow_abi.hpp"
#include "arrow_tree.hpp"

namespace lanepack::python {
namespace {

struct arrow_field {
  std::string format;
  std::string name;
  std::string metadata;
  std::int64_t flags;
  std::vector<arrow_field> children;
  std::vector<arrow_field> dictionary;  // None or one.
};

constexpr const char* name_of(const arrow_schema*) { return "arrow_schema"; }
constexpr const char* name_of(const arrow_array*) { return "arrow_array"; }
constexpr const char* name_of(const arrow_stream*) { return "arrow_array_stream"; }

template <class Struct>
void destroy(Struct* held) noexcept {
  if (held->release != nullptr) held->release(held);
  delete held;
}

template <class Struct>
std::shared_ptr<Struct> moved_from(Struct& source) {
  std::shared_ptr<Struct> held(new Struct(source), destroy<Struct>);
  source.release = nullptr;
  return held;
}

template <class Struct>
std::shared_ptr<Struct> taken_from(const nb::capsule& capsule) {
  auto* source = static_cast<Struct*>(capsule.data(name_of(static_cast<Struct*>(nullptr))));
  if (source->release == nullptr) throw error("the Arrow data has been consumed already");
  return moved_from(*source);
}

/// A count of pairs, and then each key and each value after its length.
std::string metadata_at(const char* first) {
  if (first == nullptr) return {};
  const char* end = first;
  const auto next_number = [&] {
    std::int32_t number = 0;
    std::memcpy(&number, std::exchange(end, end + sizeof(number)), sizeof(number));
    return number;
  };
  for (std::int32_t texts = 2 * next_number(); texts > 0; --texts) {
    const std::int32_t length = next_number();
    end += length;
  }
  return {first, end};
}

arrow_field field_of(const arrow_schema& schema) {
  arrow_field field{schema.format, schema.name != nullptr ? schema.name : "",
                    metadata_at(schema.metadata), schema.flags};
  for (std::int64_t k = 0; k < schema.n_children; ++k)
    field.children.push_back(field_of(*schema.children[k]));
  if (schema.dictionary != nullptr) field.dictionary.push_back(field_of(*schema.dictionary));
  return field;
}

arrow_data data_of(const arrow_array& array, const std::shared_ptr<void>& owner) {
  arrow_data data{array.length, array.null_count, array.offset, {}, {}, {}, owner};
  for (std::int64_t k = 0; k < array.n_buffers; ++k)
    data.buffers.push_back(address_of(array.buffers[k]));
  for (std::int64_t k = 0; k < array.n_children; ++k)
    data.children.push_back(data_of(*array.children[k], owner));
  if (array.dictionary != nullptr) data.dictionary.push_back(data_of(*array.dictionary, owner));
  return data;
}

/// A table's columns get an owner each, so that a result which shares one column's dictionary
/// keeps no other column alive.
arrow_data batch_of(const arrow_field& field, const std::shared_ptr<arrow_array>& array) {
  if (field.format != "+s" || array->null_count != 0) return data_of(*array, array);
  arrow_data data{array->length, 0, array->offset, {0}};
  for (std::int64_t k = 0; k < array->n_children; ++k) {
    const auto column = moved_from(*array->children[k]);
    data.children.push_back(data_of(*column, column));
  }
  return data;
}

using batches = std::pair<arrow_field, std::vector<arrow_data>>;

batches import_array(const nb::capsule& schema, const nb::capsule& array) {
  const arrow_field field = field_of(*taken_from<arrow_schema>(schema));
  return {field, {batch_of(field, taken_from<arrow_array>(array))}};
}

batches import_stream(const nb::capsule& capsule) {
  const auto stream = taken_from<arrow_stream>(capsule);
  const nb::gil_scoped_release unlocked;
  const auto next = [&](auto read, auto made) {
    if (const int status = read(stream.get(), &made); status != 0) {
      const char* cause = stream->get_last_error(stream.get());
      throw error(std::string("cannot read the Arrow stream: ") +
                  (cause != nullptr ? cause : std::strerror(status)));
    }
    return moved_from(made);
  };
  batches all{field_of(*next(stream->get_schema, arrow_schema{})), {}};
  for (;;) {
    const auto array = next(stream->get_next, arrow_array{});
    if (array->release == nullptr) return all;
    all.second.push_back(batch_of(all.first, array));
  }
}

/// What an exported struct points into. A consumer may move any child out, and release it apart.
template <class Struct, class Tree>
struct exported {
  Tree tree;
  std::vector<Struct> below;  // The children, and then the dictionary.
  std::vector<Struct*> children;

  static void fill(Struct& target, const Tree& tree) {
    auto* held = new exported{tree};
    held->below.resize(tree.children.size() + tree.dictionary.size());
    for (const Tree& child : tree.children) {
      held->children.push_back(&held->below[held->children.size()]);
      fill(*held->children.back(), child);
    }
    if (!tree.dictionary.empty()) fill(held->below.back(), tree.dictionary[0]);
    describe(target, held->tree);
    target.n_children = static_cast<std::int64_t>(tree.children.size());
    target.children = held->children.data();
    target.dictionary = tree.dictionary.empty() ? nullptr : &held->below.back();
    target.private_data = held;
    target.release = [](Struct* self) {
      const std::unique_ptr<exported> own(static_cast<exported*>(self->private_data));
      for (Struct& each : own->below) {
        if (each.release != nullptr) each.release(&each);
      }
      self->release = nullptr;
    };
  }

  static void describe(arrow_schema& target, arrow_field& field) {
    target = {field.format.c_str(), field.name.c_str(),
              field.metadata.empty() ? nullptr : field.metadata.data(), field.flags};
  }
  static void describe(arrow_array& target, arrow_data& data) {
    target = {data.length, data.null_count, data.offset,
              static_cast<std::int64_t>(data.buffers.size())};
    target.buffers = reinterpret_cast<const void**>(data.buffers.data());
  }
};

template <class Struct>
nb::capsule capsule_of(Struct* made) {
  return {made, name_of(made), [](void* held) noexcept { destroy(static_cast<Struct*>(held)); }};
}

template <class Struct, class Tree>
nb::capsule export_tree(const Tree& tree) {
  auto* made = new Struct{};
  exported<Struct, Tree>::fill(*made, tree);
  return capsule_of(made);
}

nb::capsule export_stream(const arrow_field& field, const std::vector<arrow_data>& all) {
  static constexpr auto state = [](arrow_stream* self) {
    return static_cast<batches*>(self->private_data);
  };
  return capsule_of(new arrow_stream{[](arrow_stream* self, arrow_schema* out) {
                                       exported<arrow_schema, arrow_field>::fill(
                                           *out, state(self)->first);
                                       return 0;
                                     },
                                     [](arrow_stream* self, arrow_array* out) {
                                       *out = {};
                                       if (auto& left = state(self)->second; !left.empty()) {
                                         exported<arrow_array, arrow_data>::fill(*out, left.back());
                                         left.pop_back();
                                       }
                                       return 0;
                                     },
                                     [](arrow_stream*) -> const char* { return nullptr; },
                                     [](arrow_stream* self) {
                                       delete state(self);
                                       self->release = nullptr;
                                     },
                                     new batches{field, {all.rbegin(), all.rend()}}});
}

/// A consumer may let go on a thread of its own, for which Python may be waiting with the GIL held.
/// So the objects wait here for Python's main thread.
class abandoned {
 public:
  static void add(PyObject* object) {
    if (!nb::is_alive()) return;
    if (PyGILState_Check() != 0) return Py_DecRef(object);
    const std::lock_guard lock(all().mutex_);
    all().objects_.push_back(object);
    // If Python's list of such calls is full, one of ours is on it, or the next object adds one.
    Py_AddPendingCall(drop, nullptr);
  }

 private:
  static abandoned& all() {
    static auto* const one = new abandoned;
    return *one;
  }
  static int drop(void* /*unused*/) {
    std::unique_lock lock(all().mutex_);
    const std::vector<PyObject*> objects = std::exchange(all().objects_, {});
    lock.unlock();
    for (PyObject* object : objects) Py_DecRef(object);
    return 0;
  }

  std::mutex mutex_;
  std::vector<PyObject*> objects_;
};

}  // namespace

void bind_arrow(nb::module_& m) {
  nb::class_<arrow_field>(m, "ArrowField")
      .def_ro("format", &arrow_field::format)
      .def_ro("name", &arrow_field::name)
      .def_prop_ro("metadata",
                   [](const arrow_field& field) {
                     return nb::bytes(field.metadata.data(), field.metadata.size());
                   })
      .def_ro("children", &arrow_field::children)
      .def_ro("dictionary", &arrow_field::dictionary)
      .def("capsule", export_tree<arrow_schema, arrow_field>);
  nb::class_<arrow_data>(m, "ArrowData")
      .def("__init__",
           [](arrow_data* made, std::int64_t length, std::int64_t null_count,
              const std::vector<address>& buffers, const std::vector<arrow_data>& children,
              const std::vector<arrow_data>& dictionary, const nb::object& owner) {
             const std::shared_ptr<PyObject> held(owner.inc_ref().ptr(), abandoned::add);
             new (made) arrow_data{length, null_count, 0, buffers, children, dictionary, held};
           })
      .def_ro("length", &arrow_data::length)
      .def_ro("null_count", &arrow_data::null_count)
      .def_ro("offset", &arrow_data::offset)
      .def_ro("buffers", &arrow_data::buffers)
      .def("buffer", [](const arrow_data& data, std::size_t k) { return data.buffers.at(k); })
      .def("child", [](const arrow_data& data, std::size_t k) { return data.children.at(k); })
      .def_ro("dictionary", &arrow_data::dictionary, nb::rv_policy::copy)
      .def("capsule", export_tree<arrow_array, arrow_data>);
  m.def("import_arrow_array", import_array);
  m.def("import_arrow_stream", import_stream);
  m.def("export_arrow_stream", export_stream);
  bind_arrow_rows(m);
}

}  // namespace lanepack::python
