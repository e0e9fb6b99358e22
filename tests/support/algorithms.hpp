// A call of every algorithm, for tests that look at how it is built and not at its result.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "lanepack/lanepack.hpp"

namespace lanepack::test {

/// Arrays of one length. All but `flags` and `numbers` have one scalar type.
struct operands {
  span input, values, output, other_output;
  span flags;    // uchar, read
  span numbers;  // ulong, written
};

using algorithm = std::function<pending(const call&, const operands&)>;

inline std::vector<std::pair<std::string, algorithm>> every_algorithm() {
#define LP_CALL(name, ...)                                                         \
  {                                                                                \
    name, [](const call& on, const operands& a) -> pending { return __VA_ARGS__; } \
  }
  return {
      LP_CALL("copy_if", copy_if(on, a.input, a.output, "x > 3")),
      LP_CALL("copy_if_unordered", copy_if_unordered(on, a.input, a.output, "x > 3")),
      LP_CALL("flags", copy_if(on, a.input, a.output, filter::flags(a.flags))),
      LP_CALL("bitmask", copy_if(on, a.input, a.output, filter::bitmask(a.flags, a.input.size()))),
      LP_CALL("columns", copy_if(on, {{a.input, a.output}, {a.values, a.other_output}},
                                 filter::flags(a.flags))),
      LP_CALL("remove_if", remove_if(on, a.output, "x > 3")),
      LP_CALL("transform_if", transform_if(on, a.input, a.output, "x + 1", "x > 3")),
      LP_CALL("indices_if", indices_if(on, a.input, a.numbers, "x > 3")),
      LP_CALL("count_if", count_if(on, a.input, "x > 3")),
      LP_CALL("bitmask_if", bitmask_if(on, a.input, a.numbers, "x > 3")),
      LP_CALL("partition_copy", partition_copy(on, a.input, a.output, a.other_output, "x > 3")),
      LP_CALL("stable_partition", stable_partition(on, a.input, a.output, "x > 3")),
      LP_CALL("unique", unique(on, a.input, a.output)),
      LP_CALL("unique_by_key", unique_by_key(on, {a.input, a.output}, {a.values, a.other_output})),
      LP_CALL("run_length_encode", run_length_encode(on, a.input, a.output, a.numbers)),
      LP_CALL("inclusive_scan", inclusive_scan(on, a.input, a.output)),
      LP_CALL("exclusive_scan", exclusive_scan(on, a.input, a.numbers)),
      LP_CALL("reduce", reduce(on, a.input, a.input.item_type())),
      LP_CALL("ordered_reduce",
              reduce(on, a.input, a.input.item_type(), operation("b > 3 ? b : a"))),
      LP_CALL("reduce_by_key", reduce_by_key(on, {a.input, a.output}, {a.values, a.other_output})),
      LP_CALL("scan_by_key", exclusive_scan_by_key(on, a.input, {a.values, a.output})),
      LP_CALL("segmented_reduce",
              segmented_reduce(on, a.input, segments::by_offsets(a.flags.first(9)), a.output)),
      LP_CALL("segmented_scan",
              segmented_inclusive_scan(on, a.input, segments::of_length(5), a.output)),
      LP_CALL("segmented_copy_if",
              segmented_copy_if(on, {a.input, a.output}, {a.flags, a.numbers}, "x > 3")),
      LP_CALL("copy_rows_if", copy_rows_if(on, a.input, a.output, 128,
                                           filter::flags(a.flags.first(a.input.size() / 128)))),
      LP_CALL("take", take(on, a.input, a.flags, a.output)),
      LP_CALL("repeat", repeat(on, a.input, a.flags, a.output)),
      LP_CALL("histogram", histogram(on, a.input, 0, 9, a.numbers.first(7))),
      LP_CALL("bincount", bincount(on, a.flags, a.numbers.first(256), a.input)),
      LP_CALL("scan_into", scan_into(on, a.input, {a.output, "x", "before"}, 0)),
      LP_CALL("sort", sort(on, a.input, a.output)),
      LP_CALL("sort_by_key", sort_by_key(on, {a.input, a.output}, {a.values, a.other_output})),
      LP_CALL("segmented_sort",
              segmented_sort(on, a.input, segments::by_offsets(a.flags.first(9)), a.output)),
      LP_CALL("top_k", top_k(on, span::generated(a.input.item_type(), 1 << 13, "i"), 9, a.output,
                             a.numbers)),
      LP_CALL("reduce_along", reduce_along(on, a.input, {a.input.size() / 2, 2}, a.output)),
      LP_CALL("scan_along", exclusive_scan_along(on, a.input, {a.input.size() / 2, 2}, a.output)),
      LP_CALL("arg_max_along", arg_max_along(on, a.input, {a.input.size()}, a.numbers)),
      LP_CALL("arg_min", arg_min(on, a.input)),
      LP_CALL("arg_max", arg_max(on, a.input))};
#undef LP_CALL
}

}  // namespace lanepack::test
