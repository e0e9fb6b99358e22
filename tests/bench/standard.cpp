// The standard library's sort, which runs on one thread.
#include <algorithm>
#include <memory>

#include "problem.hpp"

namespace lanepack::bench {

contender sorting_on_host(const problem& p,
                          const std::function<void(std::uint32_t*, size_t)>& sort_keys) {
  const bool is_plain = p.wanted.algorithm == "sort" || p.wanted.algorithm == "sort_compared";
  if (!is_cpu(p) || !is_plain || p.wanted.item_bytes != 4) return {};
  const auto keys = std::make_shared<pattern>(p.input_pattern);
  return {[=] { sort_keys(reinterpret_cast<std::uint32_t*>(keys->data()), keys->size() / 4); },
          {},
          [=, &p] { *keys = p.input_pattern; },
          [=](std::uint64_t) { return *keys; },
          true};
}

contender standard(const problem& p) {
  return sorting_on_host(p, [](std::uint32_t* keys, size_t size) { std::sort(keys, keys + size); });
}

}  // namespace lanepack::bench
