#include "simulator/report/table.hpp"

#include <algorithm>
#include <ostream>
#include <tuple>

#include "simulator/report/advice.hpp"

namespace lanepack::simulator {
namespace {

constexpr size_t most_rows = 10;
constexpr size_t most_advised = 3;
constexpr double least_advised_share = 0.05;

std::string microseconds(double nanoseconds) { return with_decimals(nanoseconds / 1000, 1); }

std::vector<std::string> table_row(const profiled_kernel& kernel) {
  const tally all = kernel.sum();
  const kernel_totals& totals = kernel.totals;
  return {kernel.name,
          std::to_string(kernel.width),
          std::to_string(totals.launches),
          std::to_string(all.executed),
          percent(all.lanes_active()),
          std::to_string(all.lines),
          std::to_string(all.bank_conflicts),
          std::to_string(kernel.registers_used),
          std::to_string(kernel.spill_bytes),
          std::to_string(totals.local_bytes),
          std::to_string(totals.occupied.resident) + '/' + std::to_string(totals.occupied.most),
          microseconds(totals.nanoseconds),
          name_of(totals.longest.by)};
}

}  // namespace

std::vector<recorded_kernel> kernels_in(const std::filesystem::path& folder) {
  std::vector<recorded_kernel> kernels;
  for (std::filesystem::path file : std::filesystem::directory_iterator(folder)) {
    if (file.extension() != totals_extension) continue;
    const kernel_totals totals = read_totals(file);
    if (totals.launches != 0)
      kernels.push_back({static_cast<const launch_totals&>(totals), file.replace_extension()});
  }
  std::sort(kernels.begin(), kernels.end(), [](const auto& a, const auto& b) {
    return std::tie(b.nanoseconds, a.stem) < std::tie(a.nanoseconds, b.stem);
  });
  return kernels;
}

void print_table(std::ostream& out, const std::vector<recorded_kernel>& kernels) {
  if (kernels.empty()) {
    out << "lanepack: no kernel was launched, so the profile is empty\n";
    return;
  }
  launch_totals all;
  launch_totals others;
  std::vector<profiled_kernel> shown;
  for (const recorded_kernel& each : kernels) {
    all.launches += each.launches;
    all.nanoseconds += each.nanoseconds;
    if (shown.size() < most_rows) {
      shown.emplace_back(each.stem);
    } else {
      others.launches += each.launches;
      others.nanoseconds += each.nanoseconds;
    }
  }

  std::vector<std::vector<std::string>> rows{{"kernel", "width", "launches", "instructions",
                                              "lanes", "cache lines", "conflicts", "registers",
                                              "spill", "local", "threads", "modelled us", "bound"}};
  for (const profiled_kernel& each : shown) rows.push_back(table_row(each));
  if (others.launches != 0) {
    rows.push_back({std::to_string(kernels.size() - shown.size()) + " more", "",
                    std::to_string(others.launches), "", "", "", "", "", "", "", "",
                    microseconds(others.nanoseconds)});
  }
  out << "lanepack: " << all.launches << (all.launches == 1 ? " launch" : " launches") << " on "
      << shown[0].target << ". Counts are exact. Times and bounds are modelled, for "
      << shown[0].gpu << ".\n";
  print_columns(out, rows, "lrrrrrrrrrrrl");

  for (size_t k = 0; k < std::min(shown.size(), most_advised); ++k) {
    if (k != 0 && shown[k].totals.nanoseconds < least_advised_share * all.nanoseconds) break;
    out << shown[k].name << ":\n";
    for (const std::string& said : advice_for(shown[k])) out << "  " << said << '\n';
  }
}

}  // namespace lanepack::simulator
