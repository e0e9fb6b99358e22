// Boost.Compute's side of each task, on the same buffers and queue.
#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/count_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/gather.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/min_element.hpp>
#include <boost/compute/algorithm/partition_copy.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/reduce_by_key.hpp>
#include <boost/compute/algorithm/remove_if.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/transform_if.hpp>
#include <boost/compute/algorithm/unique_copy.hpp>
#include <boost/compute/lambda.hpp>
#include <map>

#include "problem.hpp"

namespace lanepack::bench {

contender boost_compute(const problem& p) {
  namespace bc = boost::compute;
  if (p.wanted.item_bytes != 4) return {};
  const auto at = [](cl_mem memory) {
    return bc::make_buffer_iterator<cl_uint>(bc::buffer(memory));
  };
  const auto floats = [](cl_mem memory) {
    return bc::make_buffer_iterator<float>(bc::buffer(memory));
  };
  const auto n = static_cast<std::ptrdiff_t>(p.wanted.size());
  const auto first = at(p.input);
  const auto last = first + n;
  const auto out = at(p.output);
  const auto second = at(p.second.get() != nullptr ? p.second : p.output);
  const auto first_float = floats(p.input);
  const auto out_float = floats(p.output);
  const auto threshold = static_cast<cl_uint>(p.wanted.threshold());

  using bc::lambda::_1;
  using queue = bc::command_queue;
  const auto gather = [&p, at, first, out, n](queue& q) {
    bc::gather(at(p.flags), at(p.flags) + n / 2, first, out, q);
  };
  const std::map<std::string, std::function<void(queue&)>> offered{
      {"copy_if", [=](queue& q) { bc::copy_if(first, last, out, _1 < threshold, q); }},
      {"transform_if",
       [=](queue& q) { bc::transform_if(first, last, out, 3 * _1 + 1, _1 < threshold, q); }},
      {"indices",
       [=](queue& q) { bc::detail::copy_index_if(first, last, out, _1 < threshold, q); }},
      {"count_if", [=](queue& q) { bc::count_if(first, last, _1 < threshold, q); }},
      {"partition",
       [=](queue& q) { bc::partition_copy(first, last, out, second, _1 < threshold, q); }},
      {"unique", [=](queue& q) { bc::unique_copy(first, last, out, q); }},
      {"inclusive_scan", [=](queue& q) { bc::inclusive_scan(first, last, out, q); }},
      {"inclusive_scan_float",
       [=](queue& q) { bc::inclusive_scan(first_float, first_float + n, out_float, q); }},
      {"exclusive_scan", [=](queue& q) { bc::exclusive_scan(first, last, out, q); }},
      {"reduce", [=](queue& q) { bc::reduce(first, last, out, q); }},
      {"reduce_float", [=](queue& q) { bc::reduce(first_float, first_float + n, out_float, q); }},
      {"arg_min", [=](queue& q) { bc::min_element(first, last, q); }},
      {"remove_if_in_place", [=](queue& q) { bc::remove_if(out, out + n, _1 >= threshold, q); }},
      {"scan_in_place", [=](queue& q) { bc::inclusive_scan(out, out + n, out, q); }},
      {"reduce_by_key",
       [=](queue& q) { bc::reduce_by_key(first, last, second + n, second, out, q); }},
      {"sort", [=](queue& q) { bc::sort(out, out + n, q); }},
      {"take_sorted", gather},
      {"take_random", gather},
  };
  const auto found = offered.find(p.wanted.algorithm);
  if (found == offered.end()) return {};
  contender made = writing_output(p, [run = found->second, q = queue(p.owner.queue())]() mutable {
    run(q);
    q.finish();
  });
  made.overwrites = p.wanted.sorts();
  return made;
}

}  // namespace lanepack::bench
