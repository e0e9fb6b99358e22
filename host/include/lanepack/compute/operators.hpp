// Boost.Compute's binary functions as the operations of scans and reductions.
#pragma once

#include "lanepack/compute/ranges.hpp"
#include "lanepack/operation.hpp"

namespace lanepack::compute::bridge {

template <class T, class... Others>
constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);

/// Outputs that `work` makes afterwards may lie in what `function` captures.
template <class T, class Function>
operation operation_on(const Function& function, job& work) {
  if constexpr (std::is_arithmetic_v<T> && std::is_same_v<Function, plus<T>>) {
    return operation::plus();
  } else {
    const expression translated = applied<T>(function, "a", "b");
    work.protect(translated);
    const operation combine(translated);
    const bool commutes = is_one_of<Function, plus<T>, multiplies<T>, min<T>, max<T>, bit_and<T>,
                                    bit_or<T>, bit_xor<T>>;
    return commutes ? combine.commutative() : combine;
  }
}

/// Totals of `Iterator`'s values in the type that `Function` returns for two of them.
template <class Iterator, class Function>
struct accumulation {
  using result =
      std::decay_t<typename bc::result_of<Function(value_of<Iterator>, value_of<Iterator>)>::type>;
  using total = stored<result>;
  /// A bool is kept in a byte, which would hold the low bits of a value and not its truth.
  static constexpr bool is_truth = std::is_same_v<result, bool>;
  /// What computed values are made as.
  using item = std::conditional_t<is_truth, item_of<Iterator>, total>;

  static operation operation_for(const Function& function, job& work) {
    if constexpr (is_truth) {
      return operation_on<total>(bc::not2(bc::not2(function)), work)
          .of(expression::verbatim("x != 0"));
    } else {
      return operation_on<total>(function, work);
    }
  }
};

}  // namespace lanepack::compute::bridge
