#include "check/inputs.hpp"

#include <array>
#include <cmath>
#include <random>

namespace lanepack::detail::checking {
namespace {

using generator = std::mt19937_64;

/// In sixteenths, by work-group.
constexpr std::array<bits, work_groups> active_share{16, 8, 14, 2, 8, 0};
constexpr std::array<bits, work_groups> true_share{8, 16, 0, 8, 14, 8};

control make_control(generator& random, size_t group, size_t width, bool all_active) {
  const std::array masks{random(), bits{0}, ~bits{0}, bits{1} << random() % width};
  control c{};
  c.mask = masks[random() % masks.size()];
  // Truth is any single bit, so that nothing may take it for 1.
  c.active = all_active || random() % 16 < active_share[group] ? 1U << random() % 32 : 0;
  c.p = random() % 16 < true_share[group] ? 1U << random() % 32 : 0;
  c.index = static_cast<cl_uint>(random() % (width + 3));
  c.shared = static_cast<cl_uint>(std::array{3, 66, 0, 101, 20, 15}[group]);
  return c;
}

/// Sums and products of these are exact in any order, and do not all end as 0 or all ones.
bits operand(generator& random, size_t group, const item_type& type) {
  if (type.kind == item_type::floating) {
    const std::array usual{1.0, 1.0, 1.0, 2.0, 2.0, 0.5, 0.5, 0.25};
    const std::array special{HUGE_VAL, 0.0, std::nan("")};
    const double size = group == 4 && random() % 4 == 0 ? special[random() % special.size()]
                                                        : usual[random() % usual.size()];
    return type.from_real(random() % 2 == 0 ? size : -size);
  }
  const bits one_bit = random() % 4 == 0 ? bits{1} << random() % (8 * type.scalar_bytes) : 0;
  return group == 2 ? one_bit : group == 4 ? ~one_bit : random() | 1;
}

/// Any bits. In some work-groups they are all equal, or differ only in the top or bottom bit.
bits cargo(generator& random, size_t group, const item_type& type) {
  const bits top = type.all_ones() / 2 + 1;
  const bits common = 0x0123'4567'3456'3579;
  if (group == 1) return common;
  if (group == 2) return common ^ (random() % 2 * top) ^ (random() % 2);
  if (group == 3) return random() % 2 * top;  // Both zeros, of a floating type.
  // No NaN, whose bits a device may change, and no subnormal, which it may take for zero.
  return type.kind == item_type::floating ? (random() & ~(top / 2)) | top / 4 : random();
}

}  // namespace

inputs make_inputs(family kernel, const item_type& type, size_t width, size_t group_items,
                   bool all_active) {
  generator random(group_items);
  inputs made;
  const size_t items = work_groups * group_items;
  for (size_t item = 0; item < items; ++item) {
    made.controls.push_back(make_control(random, item / group_items, width, all_active));
  }
  for (size_t k = 0; k < (2 * items + width) * type.stride(); ++k) {
    const size_t item = k / type.stride();
    const size_t group = item < items ? item / group_items : 0;
    const auto draw = kernel == family::arithmetic ? operand : cargo;
    made.scalars.push_back(draw(random, group, type) & type.all_ones());
  }
  return made;
}

}  // namespace lanepack::detail::checking
