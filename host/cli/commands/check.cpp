#include "commands/check.hpp"

#include <iomanip>
#include <iostream>

#include "lanepack/check.hpp"

namespace lanepack::cli {
namespace {

constexpr int column = 16;
constexpr size_t failures_shown_whole = 3;

std::string name_of(const probe_verdict& target) {
  return target.backend + "/" + std::to_string(target.width);
}

void print_head(const engine& owner, const check_report& report) {
  for (const probe_verdict& each : report.skipped)
    std::cerr << name_of(each) << " failed the probe, and is never used: " << each.reason << '\n';
  std::cout << device_name(owner.device()) << ", " << report.programs << " programs\n"
            << std::setw(column) << "";
  for (const std::string& name : report.families) std::cout << std::setw(column) << name;
  std::cout << std::endl;
}

void print_row(const check_report::row& checked) {
  std::cout << std::left << std::setw(column) << name_of(checked) << std::right;
  for (const auto& [passed, failed] : checked.by_family) {
    std::cout << std::setw(column)
              << (failed == 0 ? std::to_string(passed) + " ok"
                              : std::to_string(failed) + " FAILED");
  }
  if (checked.whole_subgroups_only) std::cout << "  (whole subgroups only: a driver fault)";
  std::cout << std::endl;
}

}  // namespace

void check(const target_options& target, const check_options& options) {
  const engine owner = target.make_engine();
  const check_depth depth = options.full    ? check_depth::full
                            : options.quick ? check_depth::quick
                                            : check_depth::usual;
  const auto print_latest = [&](const check_report& so_far) {
    so_far.rows.empty() ? print_head(owner, so_far) : print_row(so_far.rows.back());
  };
  const std::vector<std::string> failures = check_device(owner, depth, print_latest).failures;
  for (size_t k = 0; k < failures.size(); ++k) {
    const std::string& text = failures[k];
    std::cout << (k < failures_shown_whole ? '\n' + text + '\n' : text.substr(0, text.find('\n')))
              << '\n';
  }
  if (owner.description().miscompiles_branches) {
    std::cerr
        << "This PoCL miscompiles some kernels with a subgroup call in a branch, which PoCL 7 "
           "does not; see \"On PoCL\" in docs/subgroups.md.\n";
  }
  if (!failures.empty()) throw error("the check failed");
}

}  // namespace lanepack::cli
