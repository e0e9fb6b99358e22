// Trying many predicates at the price of one program.
#pragma once

#include "call/engine_state.hpp"
#include "support/trials.hpp"

namespace lanepack::test {

/// A predicate, and its 0 or 1 for each item.
using verdict = std::pair<std::string, std::string>;

/// Each predicate becomes one bit of a transform, which has the bindings and sources of `names`.
inline void expect_verdicts(const call& on, const span& items, const expression& names,
                            const std::vector<verdict>& verdicts) {
  ASSERT_LE(verdicts.size(), 64U);
  std::string all = "0";
  for (size_t k = 0; k < verdicts.size(); ++k)
    all += " | (" + verdicts[k].first + " ? 1ul : 0ul) << " + std::to_string(k);
  expression transform(all);
  for (const auto& named : names.bindings())
    std::visit([&](auto& bound) { transform = transform.with(named.name, bound); }, named.bound);
  for (const std::string& source : names.sources()) transform = transform.with_source(source);
  const engine& e = on.detail_settings().owner;
  const device_array<cl_ulong> output(e, {}, items.size());
  transform_if(on, items, output, transform, "1").wait();
  const auto bits = e.download<cl_ulong>(output);
  for (size_t k = 0; k < verdicts.size(); ++k) {
    std::string actual;
    for (const cl_ulong word : bits) actual += (word >> k & 1) != 0 ? '1' : '0';
    EXPECT_EQ(actual, verdicts[k].second) << verdicts[k].first;
  }
}

inline engine without_fp64() {
  engine lacking = engine_with();
  lacking.detail_state().described.fp64 = false;
  return lacking;
}

}  // namespace lanepack::test
