// The algorithms of lanepack._core, and what they return. Each overload has a name of its own.
#include <cstring>

#include "binding.hpp"

namespace lanepack::python {
namespace {

/// Binds the overload of an algorithm that takes `Arguments` after the call.
template <class... Arguments>
struct taking {
  template <class Result, class... Annotations>
  static void bind(nb::module_& m, const char* name,
                   Result (*algorithm)(const call&, const Arguments&...),
                   const Annotations&... annotations) {
    m.def(name, algorithm, annotations..., without_gil());
  }
};

constexpr auto arg = nb::arg();
constexpr auto or_none = nb::arg().none();

void bind_results(nb::module_& m) {
  nb::class_<pending>(m, "Pending").def("wait", &pending::wait, without_gil());
  nb::class_<selection, pending>(m, "Selection")
      .def("count", &selection::count, without_gil())
      .def("needed", &selection::needed, without_gil());
  nb::class_<reduction, pending>(m, "Reduction").def("get", &reduction::get, without_gil());
  nb::class_<extremum, pending>(m, "Extremum").def("index", &extremum::index, without_gil());
}

void bind_selections(nb::module_& m) {
  taking<span, span, filter>::bind(m, "copy_if", copy_if);
  taking<std::vector<column>, filter>::bind(m, "copy_columns_if", copy_if);
  taking<span, span, filter>::bind(m, "indices_if", indices_if);
  taking<span, filter>::bind(m, "indices_of_filter", indices_if);
  taking<span, filter>::bind(m, "count_if", count_if);
  taking<filter>::bind(m, "count_of_filter", count_if);
  m.def("copy_if_unordered", copy_if_unordered, without_gil());
  m.def("copy_rows_if", copy_rows_if, without_gil());
  m.def("transform_if", transform_if, without_gil());
  m.def("bitmask_if", bitmask_if, without_gil());
  m.def("partition_copy", partition_copy, without_gil());
  m.def("stable_partition", stable_partition, without_gil());
  m.def("unique", unique, arg, arg, arg, or_none, without_gil());
  m.def("unique_by_key", unique_by_key, arg, arg, arg, or_none, without_gil());
  m.def("run_length_encode", run_length_encode, arg, arg, arg, arg, or_none, without_gil());
}

void bind_folds(nb::module_& m) {
  nb::class_<scan_output>(m, "ScanOutput")
      .def(nb::init<span, expression, std::optional<expression>>(), arg, arg, or_none);
  m.def("inclusive_scan", inclusive_scan, without_gil());
  taking<span, span, operation>::bind(m, "exclusive_scan", exclusive_scan);
  taking<span, span, value, operation>::bind(m, "exclusive_scan_from", exclusive_scan);
  m.def("scan_into", scan_into, without_gil());
  taking<span, type, operation>::bind(m, "reduce", reduce);
  taking<span, value, operation>::bind(m, "reduce_from", reduce);
  m.def("arg_min", arg_min, without_gil());
  m.def("arg_max", arg_max, without_gil());
}

void bind_axes(nb::module_& m) {
  nb::class_<axis>(m, "Axis").def(nb::init<std::uint64_t, std::uint64_t>());
  using unseeded = taking<span, axis, span, operation>;
  using seeded = taking<span, axis, span, value, operation>;
  unseeded::bind(m, "reduce_along", reduce_along);
  seeded::bind(m, "reduce_along_from", reduce_along);
  unseeded::bind(m, "inclusive_scan_along", inclusive_scan_along);
  unseeded::bind(m, "exclusive_scan_along", exclusive_scan_along);
  seeded::bind(m, "exclusive_scan_along_from", exclusive_scan_along);
  m.def("arg_min_along", arg_min_along, without_gil());
  m.def("arg_max_along", arg_max_along, without_gil());
}

void bind_keyed_folds(nb::module_& m) {
  using equality = std::optional<expression>;
  m.def("reduce_by_key", reduce_by_key, arg, arg, arg, arg, or_none, without_gil());
  m.def("inclusive_scan_by_key", inclusive_scan_by_key, arg, arg, arg, arg, or_none, without_gil());
  taking<span, column, operation, equality>::bind(m, "exclusive_scan_by_key", exclusive_scan_by_key,
                                                  arg, arg, arg, arg, or_none);
  taking<span, column, value, operation, equality>::bind(
      m, "exclusive_scan_by_key_from", exclusive_scan_by_key, arg, arg, arg, arg, arg, or_none);
}

void bind_segments(nb::module_& m) {
  nb::class_<segments>(m, "Segments")
      .def_static("by_offsets", segments::by_offsets)
      .def_static("by_heads", segments::by_heads)
      .def_static("of_length", segments::of_length);
  using unseeded = taking<span, segments, span, operation>;
  using seeded = taking<span, segments, span, value, operation>;
  unseeded::bind(m, "segmented_reduce", segmented_reduce);
  seeded::bind(m, "segmented_reduce_from", segmented_reduce);
  unseeded::bind(m, "segmented_inclusive_scan", segmented_inclusive_scan);
  unseeded::bind(m, "segmented_exclusive_scan", segmented_exclusive_scan);
  seeded::bind(m, "segmented_exclusive_scan_from", segmented_exclusive_scan);
  m.def("segmented_copy_if", segmented_copy_if, without_gil());
}

void bind_gathers(nb::module_& m) {
  nb::enum_<index_mode>(m, "IndexMode")
      .value("RAISE", index_mode::raise)
      .value("WRAP", index_mode::wrap)
      .value("CLIP", index_mode::clip);
  nb::class_<take_options>(m, "TakeOptions")
      .def(nb::init<index_mode, std::uint64_t, std::uint64_t>());
  m.def("take", take, without_gil());
  m.def("repeat", repeat, without_gil());
}

void bind_histograms(nb::module_& m) {
  const auto by_edges = [](const call& on, const span& input, nb::handle doubles,
                           const span& counts, const std::optional<span>& weights) {
    const array_bytes bytes(doubles, PyBUF_SIMPLE);
    std::vector<double> edges(bytes.size() / sizeof(double));
    std::memcpy(edges.data(), bytes.data(), edges.size() * sizeof(double));
    const nb::gil_scoped_release released;
    return histogram(on, input, edges, counts, weights);
  };
  m.def("histogram", by_edges, arg, arg, arg, arg, or_none);
  m.def("bincount", bincount, arg, arg, arg, or_none, without_gil());
}

void bind_sorts(nb::module_& m) {
  nb::class_<ordering>(m, "Ordering")
      .def_static("ascending", ordering::ascending)
      .def_static("descending", ordering::descending)
      .def("by", &ordering::by)
      .def("by_value", &ordering::by_value)
      .def("bits", &ordering::bits);
  nb::class_<top_k_options>(m, "TopKOptions").def(nb::init<ordering, bool, std::uint64_t>());
  m.def("sort_by_key", sort_by_key, without_gil());
  m.def("argsort", argsort, without_gil());
  m.def("segmented_sort", segmented_sort, without_gil());
  m.def("segmented_sort_by_key", segmented_sort_by_key, without_gil());
  m.def("sorted_unique", sorted_unique, without_gil());
  m.def("top_k", top_k, without_gil());
  m.def("kth_item", kth_item, without_gil());
}

}  // namespace

void bind_algorithms(nb::module_& m) {
  bind_results(m);
  bind_selections(m);
  bind_folds(m);
  bind_axes(m);
  bind_keyed_folds(m);
  bind_segments(m);
  bind_gathers(m);
  bind_histograms(m);
  bind_sorts(m);
}

}  // namespace lanepack::python
