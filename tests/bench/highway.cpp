// Highway's CopyIf and VQSort, which run on one thread.
#include <hwy/contrib/algo/copy-inl.h>
#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>

#include <memory>

#include "problem.hpp"

namespace lanepack::bench {

contender highway(const problem& p) {
  namespace hn = hwy::HWY_NAMESPACE;
  if (p.wanted.sorts()) {
    return sorting_on_host(p, [](std::uint32_t* keys, size_t size) {
      hwy::Sorter()(keys, size, hwy::SortAscending());
    });
  }
  if (!is_cpu(p) || p.wanted.algorithm != "copy_if" || p.wanted.item_bytes != 4) return {};
  using items = std::vector<std::uint32_t>;
  const auto from =
      std::make_shared<items>(p.owner.download<std::uint32_t>(span_of<cl_uint>(p.input)));
  const auto to = std::make_shared<items>(from->size() + 64, 1);
  const auto kept = std::make_shared<std::uint64_t>();
  const auto threshold = static_cast<std::uint32_t>(p.wanted.threshold());
  const auto below = [=](auto lanes, auto x) { return hn::Lt(x, hn::Set(lanes, threshold)); };
  return {[=] {
            const hn::ScalableTag<std::uint32_t> lanes;
            *kept = hn::CopyIf(lanes, from->data(), from->size(), to->data(), below) - to->data();
          },
          [=] { return *kept; }};
}

}  // namespace lanepack::bench
