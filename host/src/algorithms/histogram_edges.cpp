#include "algorithms/histogram_edges.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "types/type_facts.hpp"

namespace lanepack::detail {
namespace {

// A scale's `item_order` is an integer that sorts as an item does, and that is one more for the
// next item. See core/float_bits.h.

template <class Float, class Bits>
struct float_scale {
  using item_order = std::int64_t;

  static Bits bits_of(Float item) {
    Bits bits;
    std::memcpy(&bits, &item, sizeof bits);
    return bits;
  }
  static item_order order_of(Float item) {
    const auto magnitude = static_cast<item_order>(bits_of(std::fabs(item)));
    return item < 0 ? -magnitude : magnitude;
  }
  static double item_at(item_order order) {
    const auto bits = static_cast<Bits>(std::abs(order));
    Float item;
    std::memcpy(&item, &bits, sizeof item);
    return order < 0 ? -item : item;
  }
  /// Of the first item that is not below `edge`.
  static item_order first_from(double edge) {
    const double most = std::numeric_limits<Float>::max();
    const auto nearest =
        static_cast<Float>(std::isinf(edge) ? edge : std::clamp(edge, -most, most));
    return order_of(nearest) + (nearest < edge ? 1 : 0);
  }
  static double between(item_order from, item_order to) { return item_at(to) - item_at(from); }
  static std::uint64_t wrapped(item_order order) { return order; }
  static std::uint64_t origin_at(item_order order) {
    return bits_of(static_cast<Float>(item_at(order)));
  }
};

struct integer_scale {
  using item_order = wide_number;

  static item_order first_from(double edge) { return std::ceil(edge); }
  static double between(item_order from, item_order to) { return (to - from).rounded(); }
  static std::uint64_t wrapped(item_order order) { return order.bits(); }
  static std::uint64_t origin_at(item_order /*order*/) { return 0; }
};

/// The line through even edges, moved to fit the items that fall in each bin. `starts` has the
/// first order of each bin in use, and then the end of the last.
template <class Scale, class item_order = typename Scale::item_order>
cl_float4 line_through(const std::vector<item_order>& starts, size_t first_bin,
                       const std::vector<double>& edges) {
  const auto bins = static_cast<double>(edges.size() - 1);
  const double slope = bins / (edges.back() - edges.front());
  const auto along = [&](item_order order) { return Scale::between(starts[0], order); };
  if (!(slope > FLT_MIN && slope < FLT_MAX && along(starts.back() - 1) < FLT_MAX / 2)) return {};

  // How far the line is under a bin's number at its first item, and over the next's at its last.
  double under = -HUGE_VAL;
  double over = -HUGE_VAL;
  for (size_t k = 0; k + 1 < starts.size(); ++k) {
    const auto bin = static_cast<double>(first_bin + k);
    under = std::max(under, bin - along(starts[k]) * slope);
    over = std::max(over, along(starts[k + 1] - 1) * slope - (bin + 1));
  }
  if constexpr (!std::is_same_v<Scale, integer_scale>) {
    // Nor may it put the nearest floats outside the edges in a bin.
    over = std::max(over, along(starts.front() - 1) * slope);
    under = std::max(under, bins - along(starts.back()) * slope);
    if (!std::isfinite(along(starts.back()) + along(starts.front() - 1))) return {};
  }
  // The device rounds a few times, and may flush what is less than FLT_MIN.
  const double slack = (bins + 2) * 0x1p-21 + 4 * FLT_MIN * slope;
  const double sure = 0.5 - std::max((under + over) / 2, 0.0) - slack;
  // Only where it is tried first rests on this, so it need not be a bound.
  const double reach = std::ceil(std::max((under + over) / 2, 0.0) + slack / 2);
  if (!(reach < std::sqrt(bins))) return {};
  return {{static_cast<float>(slope), static_cast<float>((under - over - 1) / 2),
           static_cast<float>(std::max(sure, 0.0)), static_cast<float>(reach)}};
}

template <class Scale, class item_order = typename Scale::item_order>
bin_table table_on(const std::vector<double>& edges, bool wide, item_order least = INT64_MIN,
                   item_order most = INT64_MAX) {
  const size_t bins = edges.size() - 1;
  const size_t distance_bytes = wide ? sizeof(cl_ulong) : sizeof(cl_uint);
  bin_table table{std::vector<unsigned char>(bins * distance_bytes), bins, bins};
  const item_order low = std::max(Scale::first_from(edges.front()), least);
  const item_order high = std::min(-Scale::first_from(-edges.back()), most);
  if (low > high) return table;

  std::vector<item_order> starts{low};
  starts.reserve(bins + 1);
  table.first_bin = table.last_bin = 0;
  for (size_t bin = 1; bin < bins; ++bin) {
    const item_order start = Scale::first_from(edges[bin]);
    if (start > high) break;
    table.last_bin = bin;
    if (start <= low) {
      table.first_bin = bin;
      continue;
    }
    starts.push_back(start);
    const std::uint64_t distance = Scale::wrapped(start) - Scale::wrapped(low);
    std::memcpy(&table.starts[bin * distance_bytes], &distance, distance_bytes);
  }
  starts.push_back(high + 1);
  table.lowest = Scale::wrapped(low);
  table.farthest = Scale::wrapped(high) - table.lowest;
  table.origin = Scale::origin_at(low);
  table.line = line_through<Scale>(starts, table.first_bin, edges);
  return table;
}

}  // namespace

bin_table bin_table_for(const type& item, const std::vector<double>& edges,
                        const description& device) {
  if (edges.size() < 2) throw error("a histogram needs at least two edges");
  const auto falls = [](double a, double b) { return !(a <= b); };
  if (std::adjacent_find(edges.begin(), edges.end(), falls) != edges.end())
    throw error("a histogram's edges must not fall, nor be NaN");
  const type_facts facts = facts_of(item);
  if (facts.is_integer())
    return table_on<integer_scale>(edges, item.size() == 8, facts.lowest(), facts.highest());
  if (facts.component != number::float64)
    return table_on<float_scale<float, cl_uint>>(edges, false);
  bin_table table = table_on<float_scale<double, cl_ulong>>(edges, true);
  if (!device.fp64) table.line = {};
  return table;
}

}  // namespace lanepack::detail
