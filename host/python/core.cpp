// lanepack._core: the public C++ API, name for name. Handles and addresses pass as integers.
// lanepack/_core.pyi declares the same names, and the package's Python code makes them convenient.
#include "binding.hpp"
#include "system/huge_pages.hpp"

namespace lanepack::python {
namespace {

/// A compiler's log may quote part of a character, so its bytes need not be UTF-8.
nb::object text(const std::string& bytes) {
  return nb::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace");
}

template <class... Details>
void set_error(const char* name, const error& failure, const Details&... details) {
  const nb::object kind = nb::module_::import_("lanepack._errors").attr(name);
  PyErr_SetObject(kind.ptr(), kind(text(failure.what()), details...).ptr());
}

void translate(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const build_error& failure) {
    set_error("BuildError", failure, text(failure.log()));
  } catch (const output_too_small& failure) {
    set_error("OutputTooSmall", failure, failure.needed());
  } catch (const invalid_data& failure) {
    set_error("InvalidData", failure);
  } catch (const opencl_error& failure) {
    set_error("OpenCLError", failure, failure.status());
  } catch (const error& failure) {
    set_error("Error", failure);
  }
}

void bind_engine(nb::module_& m) {
  m.def(
      "devices",
      [] {
        std::vector<std::string> names;
        for (cl_device_id device : devices()) names.push_back(device_name(device));
        return names;
      },
      without_gil());

  nb::class_<engine>(m, "Engine")
      .def_static(
          "on_device",
          [](const std::string& selector, const std::string& backend, unsigned width) {
            return engine(find_device(selector), {backend, width});
          },
          without_gil())
      .def_static(
          "on_queue",
          [](address queue, const std::string& backend, unsigned width) {
            return engine(pointer<cl_command_queue>(queue), {backend, width});
          },
          without_gil())
      .def("programs_built", [](const engine& e) { return e.statistics().programs_built; })
      .def("device_name", [](const engine& e) { return device_name(e.device()); })
      .def("max_allocation", [](const engine& e) { return e.description().max_allocation; })
      .def("is_cpu", [](const engine& e) { return e.description().kind == "cpu"; })
      .def("has_fp64", [](const engine& e) { return e.description().fp64; })
      .def(
          "variant_for",
          [](const engine& e, const type& item, std::uint64_t size) {
            return to_string(e.variant_for(item, size));
          },
          without_gil());

  const nb::class_<call> made_by_steps(m, "Call");
}

void bind_kernels(nb::module_& m) {
  nb::class_<subgroup_target>(m, "SubgroupTarget")
      .def_ro("backend", &subgroup_target::backend)
      .def_ro("width", &subgroup_target::width)
      .def_ro("options", &subgroup_target::options);
  nb::class_<subgroup_program, subgroup_target>(m, "SubgroupProgram")
      .def("program", [](const subgroup_program& built) { return address_of(built.program); });
  m.def("find_subgroup_target", find_subgroup_target, without_gil());
  m.def("build_subgroup_program", build_subgroup_program, without_gil());
}

void bind_data(nb::module_& m) {
  nb::class_<type>(m, "Type")
      .def(nb::init<const std::string&>())
      .def(nb::init<std::string, size_t, std::string>())
      .def("name", &type::name);
  nb::class_<value>(m, "Value")
      .def("__init__",
           [](value* made, const type& item, nb::handle held) {
             new (made) value(item, array_bytes(held, PyBUF_SIMPLE).data());
           })
      .def("data",
           [](const value& held) { return nb::bytes(held.data(), held.item_type().size()); });
  nb::class_<span>(m, "Span")
      .def("__init__",
           [](span* made, address memory, const type& item, std::uint64_t offset,
              std::uint64_t size) { new (made) span(pointer<cl_mem>(memory), item, offset, size); })
      .def_static("generated", span::generated)
      .def("transformed", &span::transformed)
      .def("first", &span::first)
      .def("subspan", nb::overload_cast<std::uint64_t, std::uint64_t>(&span::subspan, nb::const_))
      .def("size", &span::size)
      .def("byte_offset", &span::byte_offset)
      .def("memory", [](const span& items) { return address_of(items.memory()); });
  nb::class_<column>(m, "Column").def(nb::init<span, span>());

  m.def("host_block", [](size_t bytes) {
    return bytes_in(host_block(bytes), bytes + (0 - bytes) % host_array::granule);
  });
  m.def("release_host_blocks", release_host_blocks, without_gil());
  m.attr("huge_page") = huge_page;
  m.def("allocate_in_huge_pages", [](address context, size_t bytes) {
    const buffer made = allocate_in_huge_pages(pointer<cl_context>(context), bytes);
    clRetainMemObject(made);  // For the caller.
    return address_of(made);
  });
}

void bind_expressions(nb::module_& m) {
  nb::class_<expression>(m, "Expression")
      .def(nb::init<std::string>())
      .def("bind",
           nb::overload_cast<const std::string&, const value&>(&expression::with, nb::const_))
      .def("bind",
           nb::overload_cast<const std::string&, const span&>(&expression::with, nb::const_))
      .def("with_source", &expression::with_source)
      .def("with_failures", &expression::detail_with_failures)
      .def("warnings", &expression::warnings, nb::arg(), nb::arg().none())
      .def("uses_as_number", &expression::uses_as_number);

  nb::class_<filter>(m, "Filter")
      .def(nb::init<expression>())
      .def_static("flags", filter::flags)
      .def_static("stencil", filter::stencil)
      .def_static("bitmask", filter::bitmask)
      .def("__invert__", &filter::operator!);

  nb::class_<operation>(m, "Operation")
      .def(nb::init<expression>())
      .def_static("plus", operation::plus)
      .def_static("multiplies", operation::multiplies)
      .def_static("minimum", operation::minimum)
      .def_static("maximum", operation::maximum)
      .def_static("bit_and", operation::bit_and)
      .def_static("bit_or", operation::bit_or)
      .def_static("bit_xor", operation::bit_xor)
      .def("commutative", &operation::commutative)
      .def("monotonic", &operation::monotonic)
      .def("of", &operation::of);
}

}  // namespace
}  // namespace lanepack::python

NB_MODULE(_core, m) {
  // Engines that a program still holds at exit are no fault.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(lanepack::python::translate);
  m.attr("version") = LANEPACK_VERSION_STRING;
  lanepack::python::bind_data(m);
  lanepack::python::bind_engine(m);
  lanepack::python::bind_kernels(m);
  lanepack::python::bind_expressions(m);
  lanepack::python::bind_algorithms(m);
  lanepack::python::bind_steps(m);
  lanepack::python::bind_arrow(m);
  lanepack::python::bind_arrow_text(m);
  lanepack::python::bind_bits(m);
  lanepack::python::bind_dlpack(m);
}
