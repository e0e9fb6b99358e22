#include "run/checker.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <memory>
#include <set>

#include "base/system/memory_file.hpp"
#include "layer/core/settings.hpp"
#include "run/supervise.hpp"
#include "transform/abi/records.h"

namespace lanepack::runner {
namespace {

/// By lp_cpu_fault: what is wrong, and what the finding's lanes have to do with it.
constexpr std::array<std::array<const char*, 2>, 7> faults{{
    {"only some lanes of the subgroup reach this call", "missing lanes"},
    {"only some work-items of the work-group reach this barrier", "missing lanes"},
    {"lanes name different lanes to broadcast from", "lanes that differ from the lowest"},
    {"a broadcast from a lane that does not exist", "lanes that ask for one"},
    {"a shuffle or broadcast from a lane that does not exist or is not active",
     "lanes that ask for one"},
    {"a block read or write in a short subgroup", "missing lanes"},
    {"a block is misaligned: a read needs 4 bytes, a write 16, and a write to an image 4", "lanes"},
}};

/// As in "0-3, 7".
std::string ranges_of(std::uint64_t lanes) {
  const auto has = [&](unsigned lane) { return lane < 64 && (lanes >> lane & 1) != 0; };
  std::string text;
  for (unsigned lane = 0; lane < 64; ++lane) {
    if (!has(lane)) continue;
    if (!has(lane - 1)) {
      text += (text.empty() ? "" : ", ") + std::to_string(lane);
    } else if (!has(lane + 1)) {
      text += "-" + std::to_string(lane);
    }
  }
  return text;
}

std::string counted(size_t count, const char* one, const char* several) {
  return (count == 0 ? "no" : std::to_string(count)) + " " + (count == 1 ? one : several);
}

size_t report(const std::string& records) {
  const auto all = std::make_unique<lp_cpu_report>();
  records.copy(reinterpret_cast<char*>(all.get()), sizeof(*all));
  std::set<std::string> texts;
  for (const lp_cpu_finding& found : all->findings) {
    if (found.key == 0) continue;
    const auto& [fault, role] = faults.at(found.fault);
    texts.insert(std::string(found.place, strnlen(found.place, sizeof(found.place))) + ": " +
                 fault + "\n  work-group (" + std::to_string(found.group[0]) + ", " +
                 std::to_string(found.group[1]) + ", " + std::to_string(found.group[2]) +
                 "), subgroup " + std::to_string(found.subgroup) + "; " + role + ": " +
                 ranges_of(found.lanes) + "\n");
  }
  for (const std::string& text : texts) std::cerr << text;
  std::cerr << "lanepack: " << counted(texts.size(), "finding", "findings") << " in "
            << counted(all->launches, "launch", "launches") << '\n';
  return texts.size();
}

}  // namespace

int run_checked(const std::function<int()>& start) {
  const detail::memory_file records(std::string(sizeof(lp_cpu_report), '\0'));
  setenv(detail::layer::findings_variable, records.path().c_str(), 1);
  return supervise(start, [&] { return report(records.contents()) != 0; });
}

}  // namespace lanepack::runner
