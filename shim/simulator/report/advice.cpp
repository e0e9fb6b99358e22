#include "simulator/report/advice.hpp"

#include <algorithm>
#include <map>

namespace lanepack::simulator {
namespace {

/// A waste is named only if it is this share of the kernel's total.
constexpr double stands_out = 0.2;

/// The instructions of one source line, or without lines one instruction.
struct hot_spot {
  std::string place;
  tally counts;
  double cost = 0;
  double whole_cost = 0;  // Of the kernel.
};

/// Where `cost_of(instruction, counts)` sums highest. Instructions that cost nothing are left out.
template <class Cost>
hot_spot hottest(const profiled_kernel& kernel, Cost cost_of) {
  std::map<std::string, hot_spot> spots;
  hot_spot worst;
  double whole_cost = 0;
  for (size_t k = 0; k < kernel.instructions.size(); ++k) {
    const tally& counts = kernel.totals.instructions[k];
    const auto cost = double(cost_of(kernel.instructions[k], counts));
    if (cost == 0) continue;
    const std::string place = kernel.place_of(kernel.instructions[k]);
    hot_spot& spot = spots.try_emplace(place, hot_spot{place}).first->second;
    spot.counts += counts;
    spot.cost += cost;
    whole_cost += cost;
    if (spot.cost > worst.cost) worst = spot;
  }
  worst.whole_cost = whole_cost;
  return worst;
}

std::uint64_t executed_of(const profiled_kernel& kernel, kind is) {
  std::uint64_t executed = 0;
  for (size_t k = 0; k < kernel.instructions.size(); ++k) {
    if (kernel.instructions[k].is == is) executed += kernel.totals.instructions[k].executed;
  }
  return executed;
}

std::string each_time(std::uint64_t total, const hot_spot& spot) {
  return with_decimals(double(total) / double(spot.counts.executed), 1);
}

/// The driver counts either kind as the other, depending on the target.
std::string on_private_memory(const profiled_kernel& kernel) {
  if (kernel.spill_bytes == 0 && kernel.private_bytes == 0) return {};
  return std::string(
             "Spilled registers or private arrays are in memory. Hold fewer values at once") +
         (kernel.width > 8 ? ", take a narrower width," : ",") + " and index arrays by constants.";
}

std::string on_cache_lines(const profiled_kernel& kernel) {
  // A message that is only misaligned touches up to twice the lines that it needs.
  const hot_spot spot = hottest(kernel, [](const described_instruction& each, const tally& counts) {
    const std::uint64_t needed = std::max(counts.executed, counts.bytes / cache_line_bytes);
    const bool is_scattered = each.is == kind::global && !each.atomic && counts.lines > 2 * needed;
    return is_scattered ? counts.lines - needed : 0;
  });
  if (spot.whole_cost <= stands_out * double(kernel.sum().lines)) return {};
  return "At " + spot.place + " a message touches " + each_time(spot.counts.lines, spot) +
         " cache lines, and uses " +
         percent(double(spot.counts.bytes) / double(spot.counts.lines * cache_line_bytes)) +
         " of their bytes. Let neighbouring lanes access neighbouring items.";
}

std::string on_bank_conflicts(const profiled_kernel& kernel) {
  const hot_spot spot = hottest(kernel, [](const described_instruction&, const tally& counts) {
    return counts.bank_conflicts;
  });
  if (spot.whole_cost <= stands_out * double(executed_of(kernel, kind::local))) return {};
  return "At " + spot.place + " a message to local memory has " +
         each_time(spot.counts.bank_conflicts, spot) +
         " bank conflicts. Spread its lanes over the banks, as by padding each row.";
}

std::string on_atomics(const profiled_kernel& kernel) {
  const hot_spot spot = hottest(kernel, [](const described_instruction& each, const tally& counts) {
    return each.is == kind::global && each.atomic && counts.lanes > counts.executed ? counts.lanes
                                                                                    : 0;
  });
  if (spot.whole_cost <= double(kernel.sum().lines) / 2) return {};
  return "At " + spot.place + " lanes make " + std::to_string(spot.counts.lanes) +
         " global atomics. Combine them in the subgroup, or in local memory, first.";
}

std::string on_idle_lanes(const profiled_kernel& kernel) {
  const double active = kernel.sum().lanes_active();
  if (active > 0.7) return {};
  const hot_spot spot = hottest(kernel, [](const described_instruction&, const tally& counts) {
    return counts.channels - counts.lanes;
  });
  return "Only " + percent(active) + " of lanes are active, and most idle at " + spot.place +
         ". Let a subgroup's lanes branch alike, in work-groups of a multiple of " +
         std::to_string(kernel.width) + ".";
}

/// More threads help only where the others wait.
std::string on_occupancy(const profiled_kernel& kernel) {
  const occupancy& held = kernel.totals.occupied;
  if (kernel.totals.longest.by != bound::latency || held.resident >= (1 - stands_out) * held.most)
    return {};
  const std::string fact = "Only " + std::to_string(held.resident) + " of " +
                           std::to_string(held.most) + " threads are resident, since ";
  switch (held.limit) {
    case occupancy_limit::local_memory:
      return fact + "a work-group is given " + std::to_string(held.local_bytes) +
             " bytes of local memory. Use at most half of that, or larger work-groups.";
    case occupancy_limit::barriers:
      return fact + "each work-group takes one of a few barriers. Use larger work-groups.";
    case occupancy_limit::registers:
      return fact + "each has the large register file. Hold fewer values at once.";
    case occupancy_limit::work_groups:
      return fact + "the launch has no more. Launch more work-items, or profile a larger input.";
    case occupancy_limit::threads:
      return fact + "whole work-groups leave the rest unused. Use smaller work-groups.";
  }
  return {};
}

std::string on_bound(const profiled_kernel& kernel) {
  const modelled_time& time = kernel.totals.longest;
  const auto busy = [&](const char* unit, double nanoseconds) {
    return std::string("In the model ") + unit + " is busy for " +
           percent(nanoseconds / time.total) + " of the time. ";
  };
  const auto most_of = [&](std::uint64_t tally::*counted, const char* named) -> std::string {
    const hot_spot spot = hottest(
        kernel, [&](const described_instruction&, const tally& counts) { return counts.*counted; });
    if (spot.cost == 0) return {};
    return percent(spot.cost / spot.whole_cost) + " of the " + named + " are at " + spot.place +
           ".";
  };
  switch (time.by) {
    case bound::alu:
      return busy("the ALU", time.alu) + most_of(&tally::alu_cycles, "cycles");
    case bound::latency:
      return "In the model no unit is kept busy. " + most_of(&tally::stall_cycles, "waits") +
             " Load more at a time.";
    case bound::local_memory:
      return busy("local memory", time.local_memory) + "Pass values by shuffles, or in registers.";
    case bound::cache:
      return busy("the cache's port", time.cache) + most_of(&tally::lines, "lines");
    case bound::dram:
      return busy("DRAM", time.dram) + "Only fetching fewer lines from it helps much.";
  }
  return {};
}

}  // namespace

std::vector<std::string> advice_for(const profiled_kernel& kernel) {
  std::vector<std::string> all;
  for (const auto rule : {on_private_memory, on_cache_lines, on_bank_conflicts, on_atomics,
                          on_idle_lanes, on_occupancy, on_bound}) {
    if (std::string said = rule(kernel); !said.empty()) all.push_back(std::move(said));
  }
  return all;
}

}  // namespace lanepack::simulator
