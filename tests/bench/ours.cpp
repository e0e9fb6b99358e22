// lanepack's side of each task.
#include <map>
#include <memory>

#include "problem.hpp"

namespace lanepack::bench {
namespace {

const type& item_of(const task& t) {
  if (t.is("float")) return type_of<float>();
  switch (t.item_bytes) {
    case 1:
      return type_of<cl_uchar>();
    case 2:
      return type_of<cl_ushort>();
    case 8:
      return type_of<cl_ulong>();
    case 16:
      return type_of<cl_uint4>();
    default:
      return type_of<cl_uint>();
  }
}

expression below_threshold(const task& t) {
  // All are kept only at a threshold that a uint cannot hold, so the test includes its bound.
  const auto last = static_cast<cl_uint>(t.threshold() - 1);
  const char* word = t.item_bytes == 16 ? "x.x" : "(uint)x";
  return expression(std::string(word) + " <= last & any_kept")
      .with("last", last)
      .with("any_kept", cl_uint{t.percent != 0});
}

}  // namespace

contender lanepack_on(const engine& owner, const problem& p) {
  const task& t = p.wanted;
  const std::uint64_t n = t.size();
  const span in(p.input, item_of(t));
  const span out(p.output, item_of(t));
  const span count = span_of<cl_ulong>(p.count).first(1);
  const auto counted = [=] { return owner.download<std::uint64_t>(count)[0]; };
  const expression test = below_threshold(t);
  const filter keep = test;
  const call on = call(owner).result_to(count);

  if (t.read_count) return {[=] { copy_if(owner, in, out, keep).count(); }};
  if (t.algorithm == "copy_if")
    return writing_output(
        p, [=] { copy_if(on, in, out, keep).wait(); }, counted);

  if (t.is("sort_segments")) {
    const segments parts = segments::by_offsets(span_of<cl_uint>(p.flags));
    return writing_output(p, [=] { segmented_sort(owner, in, parts, out).wait(); });
  }
  if (t.algorithm == "sort_compared")
    return writing_output(
        p, [=, by = ordering::comparing("a < b")] { sort(owner, in, out, by).wait(); });
  if (t.sorts() && p.second.get() == nullptr)
    return writing_output(p, [=] { sort(owner, in, out).wait(); });

  const span second = span(p.second, item_of(t)).first(n);
  const span other = span(p.second, item_of(t)).subspan(n);
  const span flags = span_of<cl_uchar>(p.flags);
  const span numbers = span_of<cl_uint>(p.flags);
  const auto by_offsets = [=] { return segments::by_offsets(numbers); };
  const std::map<std::string, runner> selections{
      {"unordered", [=] { copy_if_unordered(on, in, out, keep).wait(); }},
      {"flags", [=] { copy_if(on, in, out, filter::flags(flags)).wait(); }},
      {"stencil", [=] { copy_if(on, other, out, filter::stencil(in, test)).wait(); }},
      {"bitmask", [=] { copy_if(on, in, out, filter::bitmask(flags, n)).wait(); }},
      {"columns",
       [=] {
         copy_if(on, {{in, out}, {other, second}}, filter::flags(flags)).wait();
       }},
      {"transform_if", [=] { transform_if(on, in, out, "3 * x + 1", keep).wait(); }},
      {"indices", [=] { indices_if(on, in, out, keep).wait(); }},
      {"count_if", [=] { count_if(on, in, keep).wait(); }},
      {"to_bitmask", [=] { bitmask_if(on, in, out, keep).wait(); }},
      {"partition", [=] { partition_copy(on, in, out, second, keep).wait(); }},
      {"stable_partition", [=] { stable_partition(on, in, out, keep).wait(); }},
      {"unique", [=] { unique(on, in, out).wait(); }},
      {"unique_by_key",
       [=] {
         unique_by_key(on, {in, out}, {other, second}).wait();
       }},
      {"run_length_encode", [=] { run_length_encode(on, in, out, second).wait(); }},
      {"remove_if_in_place", [=] { remove_if(on, out, !keep).wait(); }},
      {"reduce_by_key",
       [=] {
         reduce_by_key(on, {in, second}, {other, out}).wait();
       }},
      {"segmented_copy_if",
       [=] {
         segmented_copy_if(on, {in, out}, {numbers, second}, keep).wait();
       }},
      {"rows", [=] { copy_rows_if(on, in, out, 256, filter::flags(flags.first(n / 256))).wait(); }},
      {"repeat", [=] { repeat(on, in.first(numbers.size()), numbers, out).wait(); }},
  };
  if (selections.count(t.algorithm) != 0)
    return writing_output(p, selections.at(t.algorithm), counted);

  const call to_item = call(owner).result_to(out);
  const call to_pair = call(owner).result_to(span_of<cl_ulong2>(p.count));
  if (t.algorithm == "arg_min") return {[=] { arg_min(to_pair, in).wait(); }, counted};
  if (t.algorithm == "arg_max_float") return {[=] { arg_max(to_pair, in).wait(); }, counted};
  if (t.algorithm == "host_reduce") {
    const auto items = std::make_shared<std::vector<cl_uint>>(owner.download<cl_uint>(in));
    return {[=] { reduce(to_item, host_array::input(owner, *items), in.item_type()).wait(); }};
  }

  const span bins = span_of<cl_uint>(p.output).first(histogram_bins);
  const axis down{n / 256, 256};
  const auto sums = [=] { segmented_reduce(on, in, by_offsets(), out).wait(); };
  const auto gather = [=] { take(owner, in, numbers, out).wait(); };
  const auto sum = [=] { reduce(to_item, in, in.item_type()).wait(); };
  const auto running_sum = [=] { inclusive_scan(owner, in, out).wait(); };
  const auto pick = [=] {
    top_k(owner, in, t.k(), out, span_of<cl_uint>(second.memory()),
          {ordering::descending(), true, t.row()})
        .wait();
  };
  const std::map<std::string, runner> others{
      {"sort_by_key",
       [=] {
         sort_by_key(owner, {in, out}, {other, second}).wait();
       }},
      {"argsort", [=] { argsort(owner, in, span_of<cl_ulong>(second.memory())).wait(); }},
      {"top_1000_floats", pick},
      {"top_50_floats_of_rows", pick},
      {"inclusive_scan", running_sum},
      {"inclusive_scan_float", running_sum},
      {"scan_16_bytes", running_sum},
      {"exclusive_scan", [=] { exclusive_scan(owner, in, out).wait(); }},
      {"scan_in_place", [=] { inclusive_scan(owner, out, out).wait(); }},
      {"reduce", sum},
      {"reduce_float", sum},
      {"reduce_16_bytes", sum},
      {"reduce_ordered", [=] { reduce(to_item, in, in.item_type(), "a + b").wait(); }},
      {"scan_by_key",
       [=] {
         inclusive_scan_by_key(owner, in, {other, out}).wait();
       }},
      {"segmented_sum", sums},
      {"segmented_scan", [=] { segmented_inclusive_scan(owner, in, by_offsets(), out).wait(); }},
      {"sum_along_axis_0", [=] { reduce_along(owner, in, down, out).wait(); }},
      {"scan_along_axis_0", [=] { inclusive_scan_along(owner, in, down, out).wait(); }},
      {"take_sorted", gather},
      {"take_random", gather},
      {"bincount", [=] { bincount(owner, in, bins).wait(); }},
      {"histogram_float", [=] { histogram(owner, in, 0, 1, bins).wait(); }},
  };
  return writing_output(p, others.at(t.kind()));
}

}  // namespace lanepack::bench
