#include "lanepack/check.hpp"

#include "call/engine_state.hpp"
#include "check/run.hpp"
#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "memory/fork.hpp"

namespace lanepack {
namespace {

namespace checking = detail::checking;

probe_verdict verdict_on(const detail::engine_state& state, const detail::target& candidate) {
  const detail::probe_result probed = state.variants.probed(candidate);
  return {candidate.backend, candidate.width, probed.passed, probed.reason,
          needs_whole_uniform_subgroups(state.described, candidate)};
}

}  // namespace

std::vector<probe_verdict> probe_device(const engine& owner) {
  detail::refuse_fork();
  std::vector<probe_verdict> verdicts;
  for (const detail::target& candidate : candidate_targets(owner.detail_state().described))
    verdicts.push_back(verdict_on(owner.detail_state(), candidate));
  return verdicts;
}

std::string probe_program() { return detail::probe_source(); }

check_report check_device(const engine& owner, check_depth depth,
                          const std::function<void(const check_report&)>& progress) {
  detail::refuse_fork();
  const detail::engine_state& state = owner.detail_state();
  // Throws if what is forced has no subgroups.
  choose_target(state.described, {owner.forced().backend, owner.forced().width},
                [&](const auto& candidate) { return state.variants.probed(candidate).passed; });
  check_report report;
  std::vector<detail::target> targets;
  for (const detail::target& candidate : candidate_targets(state.described)) {
    if (!agrees(candidate, {owner.forced().backend, owner.forced().width})) continue;
    const probe_verdict verdict = verdict_on(state, candidate);
    verdict.passed ? targets.push_back(candidate) : report.skipped.push_back(verdict);
  }
  const std::vector<checking::job> jobs =
      checking::plan(state.described, targets,
                     depth == check_depth::full    ? checking::depth::full
                     : depth == check_depth::quick ? checking::depth::quick
                                                   : checking::depth::usual);
  report.programs = jobs.size();
  report.families.assign(std::begin(checking::family_names), std::end(checking::family_names));
  if (progress) progress(report);

  const std::string source =
      detail::expand_includes("check.cl", detail::check_kernels().at("check.cl"));
  for (const detail::target& checked : targets) {
    checking::outcome result;
    for (const checking::job& todo : jobs) {
      if (agrees(todo.built_for, checked))
        run(owner.context(), owner.device(), state.described, source, todo, result);
    }
    report.rows.push_back({verdict_on(state, checked)});
    for (const auto& [passed, failed] : result.by_family)
      report.rows.back().by_family.push_back({passed, failed});
    report.failures.insert(report.failures.end(), result.failures.begin(), result.failures.end());
    if (progress) progress(report);
  }
  return report;
}

}  // namespace lanepack
