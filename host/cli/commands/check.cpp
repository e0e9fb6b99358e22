#include "commands/check.hpp"

#include <iomanip>
#include <iostream>

#include "call/engine_state.hpp"
#include "check/run.hpp"
#include "device/quirks.hpp"
#include "lanepack/kernel.hpp"

namespace lanepack::cli {
namespace {

using namespace detail::checking;

constexpr int column = 16;
constexpr size_t failures_shown_whole = 3;

/// Those that passed the probe, of the forced back end and width if any.
std::vector<detail::target> targets_of(const engine& owner) {
  find_subgroup_target(owner);  // Throws if what is forced has no subgroups.
  detail::engine_state& state = owner.detail_state();
  const variant& forced = state.variants.forced();
  std::vector<detail::target> targets;
  for (const detail::target& candidate : candidate_targets(state.described)) {
    if (!forced.backend.empty() && forced.backend != candidate.backend) continue;
    if (forced.width != 0 && forced.width != candidate.width) continue;
    const detail::probe_result probed = state.variants.probed(candidate);
    if (probed.passed) targets.push_back(candidate);
    if (!probed.passed)
      std::cerr << to_string(candidate) << " failed the probe, and is never used: " << probed.reason
                << '\n';
  }
  return targets;
}

void print_row(const detail::description& device, const detail::target& checked,
               const outcome& result) {
  std::cout << std::left << std::setw(column) << to_string(checked) << std::right;
  for (const auto& [passed, failed] : result.by_family) {
    std::cout << std::setw(column)
              << (failed == 0 ? std::to_string(passed) + " ok"
                              : std::to_string(failed) + " FAILED");
  }
  if (needs_whole_uniform_subgroups(device, checked))
    std::cout << "  (whole subgroups only: a driver fault)";
  std::cout << std::endl;
}

}  // namespace

void check(const target_options& target, const check_options& options) {
  const engine owner = target.make_engine();
  const detail::description& device = owner.detail_state().described;
  const std::vector<detail::target> targets = targets_of(owner);
  const std::vector<job> jobs = plan(device, targets,
                                     options.full    ? depth::full
                                     : options.quick ? depth::quick
                                                     : depth::usual);
  const std::string source =
      detail::expand_includes("check.cl", detail::check_kernels().at("check.cl"));

  std::cout << device_name(owner.device()) << ", " << jobs.size() << " programs\n"
            << std::setw(column) << "";
  for (const char* name : family_names) std::cout << std::setw(column) << name;
  std::cout << std::endl;

  std::vector<std::string> failures;
  for (const detail::target& checked : targets) {
    outcome result;
    for (const job& todo : jobs) {
      if (to_string(todo.built_for) == to_string(checked))
        run(owner.context(), owner.device(), device, source, todo, result);
    }
    print_row(device, checked, result);
    failures.insert(failures.end(), result.failures.begin(), result.failures.end());
  }
  for (size_t k = 0; k < failures.size(); ++k) {
    const std::string& text = failures[k];
    std::cout << (k < failures_shown_whole ? '\n' + text + '\n' : text.substr(0, text.find('\n')))
              << '\n';
  }
  if (optimises_barriers_wrongly(device) || miscompiles_branches(device)) {
    std::cerr
        << "This PoCL miscompiles some kernels with a subgroup call in a branch, which PoCL 7 "
           "does not; see \"On PoCL\" in docs/subgroups.md.\n";
  }
  if (!failures.empty()) throw error("the check failed");
}

}  // namespace lanepack::cli
