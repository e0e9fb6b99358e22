// The tile shapes for what no tuning file or table entry settles, from rules.json.
#pragma once

#include <string>

#include "device/sources.hpp"
#include "device/targets.hpp"
#include "variant/workload.hpp"

namespace lanepack::detail {

const source_files& variant_data();

/// A shape in bytes, so that one rule serves several item sizes.
struct rule {
  // What it applies to; empty for anything.
  std::string kind;
  std::string vendor;
  std::string backend;
  std::string algorithm;
  std::string length;
  unsigned least_units = 0;       // Compute units.
  unsigned least_item_bytes = 0;  // Of the widest item.

  std::string why;
  unsigned work_group = 1;
  unsigned subgroups = 0;  // If set, a work-group is this many.
  unsigned run_bytes = 16;
  unsigned lane_bytes = 0;    // A lane takes at most this much of a tile,
  unsigned lane_items = 0;    // and at most this many items,
  double register_share = 0;  // and, if set, one part in this many of its registers.
  unsigned local_share = 1;   // A work-group takes one part in this many of local memory.
  unsigned window = 1;
  unsigned patience = 2048;
  unsigned groups_per_unit = 32;  // Of a reduction: enough to even out their finishing times.
  unsigned counters = 4096;       // In a work-group's local memory, for a histogram.
  unsigned registers = 0;         // If set, the most that NVIDIA's compiler may give a lane.
  bool tickets = true;
  bool atomics = false;  // A sort tries to rank its items with them; see cl_kernels/sort/quick.h.
};

/// The first rule that applies, with its shares of the device worked out for this width.
rule find_rule(const description& device, const target& chosen, const workload& work);

}  // namespace lanepack::detail
