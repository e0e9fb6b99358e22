#include "check/reference.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace lanepack::detail::checking {
namespace {

constexpr bits no_lane = 0xFFFFFFFF;

// An expected result, as an expression in the subgroup `s`, the lane `i`, and its inputs `me`.
#define GIVES(...)                                \
  [=](const subgroup& s, size_t i) -> bits {      \
    [[maybe_unused]] const lane& me = s.lanes[i]; \
    return __VA_ARGS__;                           \
  }
// The mask of the lanes `k` for which a condition holds.
#define WHERE(...) mask_of(s, [&](size_t k) { return __VA_ARGS__; })

template <class Condition>
bits mask_of(const subgroup& s, Condition holds) {
  bits mask = 0;
  for (size_t k = 0; k < s.size(); ++k) mask |= bits{holds(k)} << k;
  return mask;
}

bool bit(bits mask, size_t k) { return (mask >> k & 1) != 0; }
bits count(bits mask) { return std::bitset<64>(mask).count(); }

/// The lane of a mask's n-th set bit, from 0.
bits nth(bits mask, bits n, bits otherwise) {
  for (size_t k = 0; k < 64; ++k) {
    if (bit(mask, k) && n-- == 0) return k;
  }
  return otherwise;
}

bits highest(bits mask) { return nth(mask, count(mask) - 1, no_lane); }
bits first_active(const subgroup& s) { return nth(WHERE(s.active(k)), 0, 0); }

std::vector<operation> lane_operations() {
  const auto word = operation::word;
  return {
      {"size", word, false, GIVES(s.size())},
      {"max_size", word, false, GIVES(s.width)},
      {"num_subgroups", word, false, GIVES(s.subgroups)},
      {"linear_id", word, false, GIVES(s.first_item + i)},
      {"eq_mask", word, false, GIVES(WHERE(k == i))},
      {"lt_mask", word, false, GIVES(WHERE(k < i))},
      {"le_mask", word, false, GIVES(WHERE(k <= i))},
      {"gt_mask", word, false, GIVES(WHERE(k > i))},
      {"ge_mask", word, false, GIVES(WHERE(k >= i))},
      {"inverse_ballot", word, false, GIVES(bit(me.mask, i))},
      {"ballot_bit_extract", word, false, GIVES(me.index < s.size() && bit(me.mask, me.index))},
      {"ballot_bit_count", word, false, GIVES(count(WHERE(bit(me.mask, k))))},
      {"ballot_inclusive_scan", word, false, GIVES(count(WHERE(k <= i && bit(me.mask, k))))},
      {"ballot_exclusive_scan", word, false, GIVES(count(WHERE(k < i && bit(me.mask, k))))},
      {"ballot_find_lsb", word, false, GIVES(nth(WHERE(bit(me.mask, k)), 0, s.width))},
      {"ballot_find_msb", word, false, GIVES(highest(WHERE(bit(me.mask, k))))},
      {"elect", word, true, GIVES(s.active(i) && first_active(s) == i)},
      {"all", word, true, GIVES(WHERE(s.kept(k)) == WHERE(s.active(k)))},
      {"any", word, true, GIVES(WHERE(s.kept(k)) != 0)},
      {"ballot", word, true, GIVES(WHERE(s.kept(k)))},
      {"count", word, true, GIVES(count(WHERE(s.kept(k))))},
      {"rank", word, true, GIVES(count(WHERE(k < i && s.kept(k))))},
      {"rank_inclusive", word, true, GIVES(count(WHERE(k <= i && s.kept(k))))},
  };
}

bits from(const subgroup& s, size_t i, size_t source) {
  return s.lanes[s.active(source) ? source : i].v;
}

bits from_two(const subgroup& s, size_t i, size_t source) {
  const size_t wrapped = source % s.width;
  return source != wrapped && s.active(wrapped) ? s.lanes[wrapped].other : from(s, i, source);
}

bool equal(const item_type& type, bits a, bits b) {
  return type.kind == item_type::floating ? type.to_real(a) == type.to_real(b) : a == b;
}

/// The active lanes whose `low` bits are those of lane `i`.
bits alike(const subgroup& s, size_t i, size_t low) {
  const bits compared = low < 64 ? (bits{1} << low) - 1 : ~bits{0};
  return WHERE(s.active(k) && ((s.lanes[k].v ^ s.lanes[i].v) & compared) == 0);
}

std::vector<operation> movement_operations(const item_type& type) {
  const auto value = operation::value;
  std::vector<operation> list{
      {"broadcast", value, true, GIVES(from(s, i, me.shared % s.size()))},
      {"broadcast_first", value, true, GIVES(s.lanes[first_active(s)].v)},
      {"shuffle", value, true, GIVES(from(s, i, me.index))},
      {"shuffle_xor", value, true, GIVES(from(s, i, i ^ me.index))},
      {"shuffle_up", value, true, GIVES(from(s, i, i - me.index / 2))},
      {"shuffle_down", value, true, GIVES(from(s, i, i + me.index / 2))},
      {"rotate", value, true, GIVES(from(s, i, (i + me.shared - 99) % s.width))},
      {"clustered_rotate", value, true, GIVES(from(s, i, i / 4 * 4 + (i + me.shared) % 4))},
      {"shuffle_up2", value, true, GIVES(from_two(s, i, i - me.index))},
      {"shuffle_down2", value, true, GIVES(from_two(s, i, i + me.index))},
  };
  if (type.length > 1) return list;
  list.push_back(
      {"match", operation::word, true, GIVES(WHERE(s.active(k) && s.lanes[k].v == me.v))});
  list.push_back(
      {"all_equal", operation::word, true,
       GIVES(WHERE(s.active(k) && !equal(s.type, s.lanes[k].v, s.lanes[first_active(s)].v)) == 0)});
  if (type.kind == item_type::floating) return list;
  list.push_back({"match_bits, 3 bits", operation::word, true, GIVES(alike(s, i, 3))});
  list.push_back({"match_bits, shared bits", operation::word, true, GIVES(alike(s, i, me.shared))});
  return list;
}

enum operator_id { add, mul, min, max, bit_and, bit_or, bit_xor };

bits fold_reals(const subgroup& s, operator_id op, bits lanes) {
  double total = op == add ? 0 : op == mul ? 1 : op == min ? HUGE_VAL : -HUGE_VAL;
  for (size_t k = 0; k < s.size(); ++k) {
    if (!bit(lanes, k)) continue;
    const double x = s.type.to_real(s.lanes[k].v);
    total = op == add   ? total + x
            : op == mul ? total * x
            : op == min ? std::fmin(total, x)
                        : std::fmax(total, x);
  }
  return s.type.from_real(total);
}

bits fold_integers(const subgroup& s, operator_id op, bits lanes) {
  // With the sign bit flipped, signed values order as unsigned ones do.
  const bits ones = s.type.all_ones();
  const bits flip =
      s.type.kind == item_type::signed_integer && (op == min || op == max) ? ones / 2 + 1 : 0;
  bits total = op == mul ? 1 : op == min || op == bit_and ? ones : 0;
  for (size_t k = 0; k < s.size(); ++k) {
    if (!bit(lanes, k)) continue;
    const bits x = s.lanes[k].v ^ flip;
    const bits by_operator[] = {total + x, total * x, std::min(total, x), std::max(total, x),
                                total & x, total | x, total ^ x};
    total = by_operator[op];
  }
  return (total ^ flip) & ones;
}

/// The active lanes below `end` in the segment of lane `i`. A head is a kept lane whose index is a
/// multiple of `rarity`.
bits segment(const subgroup& s, size_t i, size_t end, size_t rarity) {
  const bits start =
      highest(WHERE(k == 0 || (k <= i && s.kept(k) && s.lanes[k].index % rarity == 0)));
  return WHERE(s.active(k) && start <= k && k < end);
}

std::vector<operation> arithmetic_operations(const item_type& type) {
  const bool real = type.kind == item_type::floating;
  const auto fold = real ? fold_reals : fold_integers;
  std::vector<operation> list;
  const auto folds = [&](operator_id op, const std::string& name, size_t fixed_cluster) {
    const auto number = operation::number;
    const auto cluster_of = [=](const lane& me, size_t k) {
      return k / (fixed_cluster != 0 ? fixed_cluster : size_t{1} << me.shared % 8);
    };
    list.insert(
        list.end(),
        {
            {"reduce_" + name, number, true, GIVES(fold(s, op, WHERE(s.active(k))))},
            {"scan_inclusive_" + name, number, true,
             GIVES(fold(s, op, WHERE(s.active(k) && k <= i)))},
            {"scan_exclusive_" + name, number, true,
             GIVES(fold(s, op, WHERE(s.active(k) && k < i)))},
            {"clustered_reduce_" + name, number, true,
             GIVES(fold(s, op, WHERE(s.active(k) && cluster_of(me, k) == cluster_of(me, i))))},
        });
  };
  folds(add, "add", 0);
  folds(mul, "mul", 2);
  folds(min, "min", 8);
  folds(max, "max", 16);
  if (!real) {
    folds(bit_and, "and", 4);
    folds(bit_or, "or", 4);
    folds(bit_xor, "xor", 32);
  }
  list.insert(
      list.end(),
      {
          {"segmented_scan_inclusive_add", operation::number, true,
           GIVES(fold(s, add, segment(s, i, i + 1, 8)))},
          {"segmented_scan_exclusive_min", operation::number, true,
           GIVES(fold(s, min, segment(s, i, i, 1)))},
          {real ? "segmented_scan_exclusive_mul" : "segmented_scan_exclusive_xor",
           operation::number, true, GIVES(fold(s, real ? mul : bit_xor, segment(s, i, i, 8)))},
      });
  return list;
}

/// Item `i` of a list that got the kept values from `start`, and has room up to `end`.
bits packed(const subgroup& s, size_t i, size_t start, size_t end) {
  const bits source = nth(WHERE(s.kept(k)), i - start, no_lane);
  return source != no_lane && i < end ? s.lanes[source].v : s.lanes[i].other;
}

std::vector<operation> memory_operations() {
  std::vector<operation> list{{"block_read", operation::value, false, GIVES(me.block)},
                              {"block_write", operation::value, false, GIVES(me.v)}};
  for (const std::string space : {"global", "local"}) {
    list.insert(
        list.end(),
        {
            {"append, " + space, operation::word, true,
             GIVES(s.kept(i) ? 1 + count(WHERE(k < i && s.kept(k))) : no_lane)},
            {"append, " + space + " length", operation::word, false,
             GIVES(1 + count(WHERE(s.kept(k))))},
            {"append, " + space + " list", operation::value, false,
             GIVES(packed(s, i, 1, s.size() - 1))},
            {"pack, " + space, operation::word, true, GIVES(count(WHERE(s.kept(k))))},
            {"pack, " + space + " list", operation::value, false, GIVES(packed(s, i, 0, s.size()))},
        });
  }
  return list;
}

}  // namespace

std::vector<operation> operations(family kernel, const item_type& type) {
  if (kernel == family::lanes) return lane_operations();
  if (kernel == family::movement) return movement_operations(type);
  return kernel == family::arithmetic ? arithmetic_operations(type) : memory_operations();
}

}  // namespace lanepack::detail::checking
