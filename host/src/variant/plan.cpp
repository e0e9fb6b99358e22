#include "variant/plan.hpp"

#include <algorithm>

#include "numbers/rounding.hpp"
#include "variant/rules.hpp"

namespace lanepack {

std::string to_string(const variant& chosen) {
  std::string text = chosen.backend + "/" + std::to_string(chosen.width);
  if (chosen.work_group == 0) return text;
  return text + ", tile " + std::to_string(chosen.work_group) + " x " +
         std::to_string(chosen.rows) + " x " + std::to_string(chosen.run);
}

namespace detail {
namespace {

constexpr unsigned max_run = 32;  // A run's verdicts are the bits of a uint.
constexpr unsigned max_subgroup_rows = 64;
constexpr unsigned max_slots = 65535;  // Of cl_kernels/sort/stage.h, which counts them in 16 bits.

/// The largest power of two up to `limit`, and at least 1.
unsigned power_of_two_to(std::uint64_t limit) {
  unsigned power = 1;
  while (power <= limit / 2 && power < 1U << 31) power *= 2;
  return power;
}

/// An upper bound on the local memory that any of the kernels declares.
std::uint64_t local_bytes(const plan& p, const workload& work) {
  constexpr std::uint64_t slack_items = 16;
  constexpr std::uint64_t alignment = 256;
  // A CPU reports a core's cache as its local memory, and a tile should fit there in any case.
  if (p.is_vector()) {
    const size_t each = std::max(work.staged_bytes + work.vector_staged_bytes, work.loaded_bytes);
    return (p.tile() + slack_items) * each + alignment;
  }
  const std::uint64_t subgroups = std::max(p.work_group / p.width, 1U);
  const std::uint64_t shim = p.backend == "emulated" ? 8 * p.work_group + 64 : 0;
  const std::uint64_t lanes =
      work.heads_in_a_word || work.sorts_in_registers ? p.work_group * (work.staged_bytes + 8) : 0;
  const std::uint64_t bins = work.counts_digits ? digit_bins * (4 * subgroups + 8) : 0;
  return lanes + bins + (p.tile() + 1) * work.staged_bytes +
         (p.window + subgroups) * work.total_bytes + 24 * subgroups + shim + alignment;
}

/// Only the emulation can run a short subgroup.
unsigned smallest_work_group(const plan& p) {
  return p.is_vector() || p.backend == "emulated" ? 1 : p.width;
}

/// Puts what `chosen` says of the shape in place of what `row` does.
void overrule(rule& row, const variant& chosen, const workload& work) {
  const auto item = static_cast<unsigned>(work.widest_item);
  if (chosen.work_group != 0) row.work_group = chosen.work_group;
  if (chosen.window != 0) row.window = chosen.window;
  if (chosen.run != 0) row.run_bytes = chosen.run * item;
  if (chosen.rows == 0) return;
  const unsigned run =
      chosen.backend == "vector" ? chosen.width : std::max(row.run_bytes / item, 1U);
  row.lane_items = chosen.rows * std::min(run, max_run);
  row.lane_bytes = row.lane_items * item;
  row.local_share = 1;
}

void shape_for_vectors(plan& p, unsigned lane_items) {
  p.work_group = p.window = 1;
  p.run = p.width;
  p.rows = power_of_two_to(lane_items / p.run);
}

void shape_for_subgroups(plan& p, unsigned lane_items, const rule& row, const variant& forced,
                         const description& device, const workload& work) {
  const size_t work_group = std::max(row.work_group, smallest_work_group(p));
  p.work_group = forced.work_group != 0
                     ? forced.work_group
                     : power_of_two_to(std::min(work_group, device.max_work_group));
  p.run = forced.run != 0 ? forced.run
                          : power_of_two_to(std::min<size_t>(
                                {row.run_bytes / work.widest_item, lane_items, max_run}));
  if (work.odd_rows && forced.run == 0) p.run = 1;
  if (work.whole_bytes) p.run = std::max(p.run, 8U);
  if (work.heads_in_a_word) lane_items = std::min(lane_items, max_run);
  p.rows = std::clamp(lane_items / p.run, 1U, max_subgroup_rows);
  p.window = std::min(forced.window != 0 ? forced.window : row.window, p.work_group);
}

/// Halves one dimension that the user left open. False if none can be.
bool shrink(plan& p, const variant& forced, const workload& work) {
  // Forced rows may be for a shorter run than whole bytes need.
  if ((forced.rows == 0 || work.whole_bytes) && p.rows > 1) {
    p.rows /= 2;
  } else if (!p.is_vector() && forced.run == 0 && p.run > (work.whole_bytes ? 8 : 1)) {
    p.run /= 2;
  } else if (forced.work_group == 0 && p.work_group > smallest_work_group(p)) {
    p.work_group /= 2;
    p.window = std::min(p.window, p.work_group);
  } else {
    return false;
  }
  return true;
}

void check_shape(const plan& p, const description& device, const workload& work) {
  const auto refuse = [&](const std::string& why) {
    throw error("cannot run " + to_string(p) + " on " + device.name + ": " + why);
  };
  if (p.work_group > device.max_work_group) {
    refuse("work-groups there have at most " + std::to_string(device.max_work_group) + " items");
  }
  if (!p.is_vector() && p.work_group % p.width != 0 &&
      (p.work_group > p.width || p.backend != "emulated")) {
    refuse("the work-group must be a multiple of the width");
  }
  if (p.run > max_run || p.run != power_of_two_to(p.run))
    refuse("a run is 1, 2, 4, 8, 16 or 32 items");
  if (p.is_vector() ? p.rows != power_of_two_to(p.rows) || p.rows > 65536
                    : p.rows > max_subgroup_rows) {
    refuse(p.is_vector() ? "rows must be a power of two, at most 65536"
                         : "a lane has at most 64 rows");
  }
  if (work.heads_in_a_word && !p.is_vector() && p.rows * p.run > max_run)
    refuse("a lane of a segmented algorithm has at most 32 items");
  if (local_bytes(p, work) > device.local_bytes) {
    refuse("items of " + std::to_string(work.widest_item) + " bytes need " +
           std::to_string(local_bytes(p, work)) + " bytes of local memory, and there are " +
           std::to_string(device.local_bytes));
  }
}

}  // namespace

plan make_plan(const description& device, const variant& chosen, const variant& forced,
               const workload& work) {
  rule row = find_rule(device, {chosen.backend, chosen.width}, work);
  overrule(row, chosen, work);
  plan p{chosen, "rule", row.tickets, row.patience, row.groups_per_unit};
  p.reason = row.why;
  p.registers = row.registers;
  p.atomics = row.atomics || chosen.backend == "ptx";

  const auto lane_items = static_cast<unsigned>(
      std::clamp<size_t>(row.lane_bytes / work.loaded_bytes, 1, row.lane_items));
  if (p.is_vector()) {
    shape_for_vectors(p, lane_items);
  } else {
    shape_for_subgroups(p, lane_items, row, forced, device, work);
  }
  if (forced.rows != 0) p.rows = forced.rows;
  if (work.one_row && !p.is_vector()) p.rows = 1;
  const unsigned most_held = std::min(max_run, max_slots / p.work_group);
  if (work.sorts_in_registers && !p.is_vector() && p.rows * p.run > most_held) {
    p.run = 1;
    p.rows = most_held;
  }
  const std::uint64_t share = device.local_bytes / row.local_share;
  while (row.local_share > 1 && forced.rows == 0 && p.rows > 1 && local_bytes(p, work) > share)
    --p.rows;
  while (local_bytes(p, work) > device.local_bytes && shrink(p, forced, work)) {
  }
  if (work.odd_rows && !p.is_vector() && forced.rows == 0) p.rows -= 1 - p.rows % 2;
  check_shape(p, device, work);

  const std::uint64_t spare = (device.local_bytes - local_bytes(p, work)) / sizeof(cl_uint);
  p.counters = static_cast<unsigned>(std::clamp<std::uint64_t>(spare, 1, row.counters));
  // Half of each state word is its tag. States do not share a cache line on a CPU, nor a sector on
  // a GPU.
  const size_t line = device.kind == "cpu" ? 64 : 32;
  p.state_bytes = static_cast<unsigned>(round_up(2 * work.total_bytes, line));
  return p;
}

}  // namespace detail
}  // namespace lanepack
