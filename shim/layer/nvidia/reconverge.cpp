#include "layer/nvidia/reconverge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "device/sources.hpp"
#include "layer/nvidia/flow.hpp"

namespace lanepack::detail {
const source_files& reconvergence_ptx();
}

namespace lanepack::detail::layer::nvidia {
namespace {

/// The comment on `activemask` in backends/ptx.h, as the layer renames it.
constexpr std::string_view marker = "__lp_detail_callers";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is(const instruction& op, std::string_view name) { return op.opcode.rfind(name, 0) == 0; }
bool is_call(const instruction& op) { return is(op, "call"); }
bool counts_lanes(const instruction& op) { return is_call(op) || contains(op.text, marker); }

bool waits(const instruction& op) {
  return counts_lanes(op) || contains(op.opcode, "sync") || is(op, "bar");
}

bool polls(const instruction& op) {
  const bool is_strong = contains(op.opcode, ".volatile") || contains(op.opcode, ".relaxed") ||
                         contains(op.opcode, ".acquire");
  return is(op, "atom") || (is(op, "ld") && is_strong);
}

/// Whether a block compares and swaps against what it has just read, rather than a lock's constant.
/// A loop on that ends with no help from anyone.
bool updates(const block& in) {
  const auto is_read = [&](std::string_view name) {
    return std::any_of(in.code.begin(), in.code.end(), [&](const instruction& op) {
      if (op.operands.size() < 2 || op.operands[0] != name) return false;
      return is(op, "ld") || is(op, "atom") || (is(op, "mov") && op.operands[1][0] == '%');
    });
  };
  return std::any_of(in.code.begin(), in.code.end(), [&](const instruction& op) {
    return contains(op.opcode, ".cas") && op.operands.size() >= 4 &&
           is_read(op.operands[op.operands.size() - 2]);
  });
}

bool has(const block& in, bool (*kind)(const instruction&)) {
  return std::any_of(in.code.begin(), in.code.end(), kind);
}

bool any_has(const function& in, const std::vector<bool>& among, bool (*kind)(const instruction&)) {
  for (size_t k = 0; k < in.blocks.size(); ++k) {
    if (among[k] && has(in.blocks[k], kind)) return true;
  }
  return false;
}

/// Whether an instruction of this kind is in block `start`, or can follow it.
bool leads_to(const function& in, size_t start, bool (*kind)(const instruction&)) {
  return has(in.blocks[start], kind) || any_has(in, in.after(start), kind);
}

/// Whether block `k` may loop, short of `fence`, until another subgroup does something.
bool may_spin(const function& in, size_t k, size_t fence = function::none) {
  return has(in.blocks[k], polls) && !updates(in.blocks[k]) && in.after(k, fence)[k];
}

/// Nobody waits for a thread that has ended. So a kernel's early return, which would put every join
/// around it at the very end, need not count as an arm.
void drop_early_returns(function& kernel) {
  const auto only_ends = [&](size_t k) { return !leads_to(kernel, k, waits); };
  for (size_t k = 0; k < kernel.blocks.size(); ++k) {
    std::vector<size_t>& arms = kernel.blocks[k].successors;
    if (arms.size() < 2 || kernel.after(k)[k]) continue;
    std::vector<size_t> kept;
    std::remove_copy_if(arms.begin(), arms.end(), std::back_inserter(kept), only_ends);
    if (!kept.empty()) arms = kept;
  }
}

/// A block that lanes may not come to together.
struct loose_join {
  std::vector<size_t> forks;
  std::set<size_t> arms;  // The blocks between those and the join.
  bool after_spinning = false;
  bool is_nested = false;  // It lies in the arms of another.
};

/// Drops each join in another's arms if no call can come between the two, and marks the rest.
void settle_nesting(const function& in, const std::vector<size_t>& joins,
                    std::map<size_t, loose_join>& found) {
  std::vector<size_t> needless;
  for (auto& [join, loose] : found) {
    size_t outer = joins[join];
    while (outer != function::none && (found.count(outer) == 0 || !found[outer].arms.count(join)))
      outer = joins[outer];
    if (outer == function::none) continue;
    loose.is_nested = true;
    if (!has(in.blocks[join], counts_lanes) && !any_has(in, in.after(join, outer), counts_lanes))
      needless.push_back(join);
  }
  for (const size_t join : needless) found.erase(join);
}

std::map<size_t, loose_join> loose_joins(function in, bool callees_spin) {
  std::vector<size_t> yielding;
  for (size_t k = 0; k < in.blocks.size(); ++k) {
    if (has(in.blocks[k], is_call) || (has(in.blocks[k], polls) && in.after(k)[k]))
      yielding.push_back(k);
  }
  if (yielding.empty()) return {};
  if (in.is_kernel) drop_early_returns(in);
  const std::vector<size_t> joins = in.joins();
  std::map<size_t, loose_join> found;
  for (size_t k = 0; k < in.blocks.size(); ++k) {
    const size_t join = joins[k];
    if (in.blocks[k].successors.size() < 2 || join >= in.blocks.size() - 1) continue;
    const std::vector<bool> between = in.after(k, join);
    const auto is_between = [&](size_t b) { return between[b]; };
    if (std::none_of(yielding.begin(), yielding.end(), is_between)) continue;
    if (in.is_kernel && !leads_to(in, join, counts_lanes)) continue;
    found[join].forks.push_back(k);
    for (size_t b = 0; b < between.size(); ++b) {
      if (between[b]) found[join].arms.insert(b);
    }
    found[join].after_spinning |= std::any_of(yielding.begin(), yielding.end(), [&](size_t b) {
      return between[b] && (may_spin(in, b, join) || (callees_spin && has(in.blocks[b], is_call)));
    });
  }
  settle_nesting(in, joins, found);
  return found;
}

/// Text to add to a module, by its offset there.
using insertions = std::map<size_t, std::string>;

/// A piece of reconverge.ptx, with values for its `$` words.
std::string piece(const std::string& name, const std::map<std::string_view, std::string>& values) {
  std::string_view file = reconvergence_ptx().at("reconverge.ptx");
  file.remove_prefix(file.find("\n// " + name));
  std::string text = std::string(file.substr(0, file.find("\n\n"))) + '\n';
  for (const auto& [word, value] : values) {
    for (size_t at = 0; (at = text.find(word)) != std::string::npos;)
      text.replace(at, word.size(), value);
  }
  return text;
}

std::string for_join(const char* name, size_t join) {
  return piece(name, {{"$JOIN", std::to_string(join)}});
}

/// Has the lanes of a warp that were at a fork wait for each other at its join.
void add_waits(const function& in, const std::map<size_t, loose_join>& joins, insertions& added) {
  added[in.body] = piece("START", {});
  for (const auto& [join, loose] : joins) {
    added[in.body] += for_join("DECLARE", join);
    const std::string note = piece("ASK", {}) + for_join("NOTE", join);
    for (const size_t fork : loose.forks) added[in.blocks[fork].code.back().offset] += note;
    // Lanes may come to a join by no such branch. A join may also be the next branch.
    added[in.blocks[join].code.front().offset].insert(
        0, note + for_join("MEET", join) + piece("WAIT", {}));
  }
}

/// Parts the lanes at a branch by its predicate or its index.
std::string split_at(const instruction& branch) {
  if (is(branch, "brx")) return piece("MATCH", {{"$INDEX", std::string(branch.operands[0])}});
  const std::string_view guard = branch.text.substr(0, branch.text.find_first_of(" \t"));
  return piece("SPLIT", {{"$GUARD", std::string(guard.substr(guard.find_first_not_of("@!")))}});
}

/// Keeps in a register the lanes of the subgroup that took this lane's way, and has each call count
/// those in place of the ones that the hardware happens to run together.
void add_tracking(function in, unsigned width, insertions& added) {
  if (in.is_kernel) drop_early_returns(in);
  const std::vector<size_t> joins = in.joins();
  added[in.body] =
      piece("START", {}) + piece("ASK", {}) + piece("NARROW", {{"$WIDTH", std::to_string(width)}});
  std::set<size_t> declared;
  for (size_t k = 0; k < in.blocks.size(); ++k) {
    for (const instruction& op : in.blocks[k].code) {
      if (is_call(op)) {
        added[op.offset] += piece("WAIT", {});
      } else if (counts_lanes(op)) {
        added[op.offset + op.text.size()] +=
            piece("COUNT", {{"$LANES", std::string(op.operands[0])}});
      }
    }
    if (in.blocks[k].successors.size() < 2 || !any_has(in, in.after(k, joins[k]), counts_lanes))
      continue;
    const instruction& branch = in.blocks[k].code.back();
    const bool rejoins = joins[k] < in.blocks.size() - 1;
    added[branch.offset] += (rejoins ? for_join("NOTE", joins[k]) : "") + split_at(branch);
    if (!rejoins || !declared.insert(joins[k]).second) continue;
    added[in.body] += for_join("DECLARE", joins[k]);
    added[in.blocks[joins[k]].code.front().offset].insert(
        0, for_join("NOTE", joins[k]) + for_join("MEET", joins[k]));
  }
}

}  // namespace

std::string with_reconvergence(std::string_view module, unsigned width) {
  const auto functions = contains(module, marker) ? functions_of(module) : std::vector<function>{};
  bool anything_polls = false;
  bool callees_spin = false;
  for (const function& in : functions) {
    for (size_t k = 0; k < in.blocks.size(); ++k) {
      anything_polls |= has(in.blocks[k], polls);
      callees_spin |= !in.is_kernel && may_spin(in, k);
    }
  }
  if (!anything_polls) return std::string(module);

  insertions added;
  for (const function& in : functions) {
    const auto joins = loose_joins(in, callees_spin);
    // An H100 surely keeps lanes together only after a wait for the whole warp. That would hang if
    // one of its subgroups were waiting for another, and on an H200 a wait for some lanes can spoil
    // the wait around it.
    const auto needs_tracking = [&](const auto& each) {
      return width < 32 ? each.second.after_spinning : each.second.is_nested;
    };
    if (std::any_of(joins.begin(), joins.end(), needs_tracking)) {
      add_tracking(in, width, added);
    } else if (!joins.empty()) {
      add_waits(in, joins, added);
    }
  }
  std::string out;
  size_t done = 0;
  for (const auto& [offset, text] : added) {
    out.append(module.substr(done, offset - done)).append(text);
    done = offset;
  }
  return out.append(module.substr(done));
}

}  // namespace lanepack::detail::layer::nvidia
