// Sorts whose low digits are left to cl_kernels/sort/pieces.cl, against std::stable_sort.
#include "call/engine_state.hpp"
#include "support/keys.hpp"

namespace lanepack::test {
namespace {

bool is_nvidia() { return default_engine().variant_for(type_of<cl_uint>(), 1).backend == "ptx"; }

/// NVIDIA's own shape. Elsewhere small tiles: on the device's subgroups if it has any, and on
/// emulated ones, whose atomics come out of order.
std::vector<engine> engines() {
  if (is_nvidia()) return {engine_with()};
  std::vector<engine> all;
  for (const variant& each : all_variants()) {
    if (all.empty() && each.backend != "vector" && each.backend != "emulated")
      all.push_back(engine_with({each.backend, each.width, 2 * each.width, 1, 3}));
  }
  if (all.empty() || test_scope() == scope::full)
    all.push_back(engine_with({"emulated", 8, 16, 1, 3}));
  return all;
}

/// For a few items in each bucket of the top digit, and of the top two.
std::vector<size_t> sizes() {
  if (is_nvidia()) return {9001, 500'001, 4'500'000};
  if (test_scope() == scope::tiny) return {1100};
  return {1100, 40'003};
}

enum class spread : std::uint8_t {
  even,
  constant_byte,
  clusters,
  ties,
  /// The top two bytes are equal, so that a bucket is 256 times as large as their counts suggest.
  misleading,
};

template <class Key>
std::vector<Key> keys_with(trial& t, spread kind) {
  constexpr unsigned low_bits = 8 * sizeof(Key) - 16;
  return t.make([&](size_t k) {
    const std::uint64_t bits = t.draw(), low = bits % (std::uint64_t{1} << low_bits);
    switch (kind) {
      case spread::even:
        return from_bits<Key>(bits);
      case spread::constant_byte:
        return from_bits<Key>(bits & ~0xff00ULL);
      case spread::clusters:
        return from_bits<Key>(bits / 7 % 5 * 0x3311 << low_bits | low);
      case spread::ties:
        return from_bits<Key>(bits % (t.size() / 2) * 0x9e3779b97f4a7c15);
      default:
        return from_bits<Key>(k * 77 % 256 * 0x101 << low_bits | low);
    }
  });
}

template <class Key, class Value>
void expect_sorted(trial& t, spread kind) {
  const auto keys = keys_with<Key>(t, kind);
  const bool descending = t.draw() % 2 == 0;
  const auto order = stable_order(keys, descending, number_of<Key>);
  if constexpr (std::is_void_v<Value>) {
    expect_in_order(t, keys, going(descending), order);
  } else {
    expect_moved<Value>(t, keys, order, [&](const column& k, const column& v) {
      return sort_by_key(t.on(), k, v, going(descending));
    });
  }
}

/// Only the bits from 3 up to 29, so that the top digit is a short one.
void expect_sorted_by_bits(trial& t, spread kind) {
  const auto keys = keys_with<cl_uint>(t, kind);
  const auto range = [](cl_uint x) { return x << 3 >> 6; };
  expect_in_order(t, keys, going(true).bits(3, 29), stable_order(keys, true, range));
}

void check_in_pieces(void (*holds)(trial&, spread)) {
  if (default_engine().detail_state().described.platform == "Portable Computing Language")
    GTEST_SKIP() << "PoCL takes minutes to compile the kernel, and never runs it";
  unsigned seed = 0;
  for (const engine& e : engines()) {
    for (const size_t size : sizes()) {
      for (const spread kind : {spread::even, spread::constant_byte, spread::clusters, spread::ties,
                                spread::misleading}) {
        if (test_scope() == scope::tiny && kind != spread::ties) continue;
        trial t(e, size, ++seed);
        SCOPED_TRACE(t.description());
        e.detail_state().limits.tries_pieces = true;
        e.detail_state().limits.sorts_few = false;
        e.detail_state().limits.looks_first = false;
        holds(t, kind);
        if (kind != spread::misleading && kind != spread::even) continue;
        e.detail_state().limits.looks_first = true;
        holds(t, kind);
      }
    }
  }
}

TEST(pieces, order_keys_alone) { check_in_pieces(expect_sorted<cl_int, void>); }

TEST(pieces, keep_values_beside_their_keys) { check_in_pieces(expect_sorted<double, cl_ushort>); }

TEST(pieces, take_other_sizes_and_a_range_of_bits) {
  if (!is_nvidia() && test_scope() != scope::full) GTEST_SKIP() << "only NVIDIA's sorts use them";
  check_in_pieces(expect_sorted<cl_ulong, void>);
  check_in_pieces(expect_sorted<float, void>);
  check_in_pieces(expect_sorted<cl_uint, cl_uint>);
  check_in_pieces(expect_sorted<cl_long, cl_ulong>);
  check_in_pieces(expect_sorted_by_bits);
}

}  // namespace
}  // namespace lanepack::test
