#include <algorithm>

#include "call/engine_state.hpp"
#include "lanepack/tune.hpp"
#include "tune/rounds.hpp"

namespace lanepack {

std::vector<width_result> compare_widths(
    const engine& owner, const std::string& source,
    const std::function<kernel_trial(const subgroup_program&)>& prepare, const std::string& options,
    double seconds) {
  constexpr size_t most_rounds = 101;
  if (const device_description device = owner.description(); device.is_simulated)
    device.require_own_times();
  std::vector<width_result> timed;
  std::vector<width_result> failed;
  std::vector<detail::stopwatch> stopwatches;
  for (const unsigned width : {8U, 16U, 32U}) {
    width_result result;
    result.width = width;
    try {
      static_cast<subgroup_program&>(result) =
          build_subgroup_program(owner, source, options, width);
      if (!result.is_transformed) {
        result.spill_bytes = inspect(detail::loader_api(), result.program, owner.device(),
                                     owner.detail_state().described, {result.backend, width})
                                 .spill_bytes;
      }
      const kernel_trial trial = prepare(result);
      const auto run = [&owner, enqueue = trial.run] {
        enqueue();
        detail::check(clFinish(owner.queue()), "clFinish");
      };
      run();
      if (trial.is_right && !trial.is_right()) throw error("the output is wrong");
      stopwatches.emplace_back([run] { return detail::seconds_of(run); });
      timed.push_back(result);
    } catch (const error& failure) {
      result.failure = failure.what();
      failed.push_back(result);
    }
  }
  if (timed.empty()) throw error("the kernel fails at every width; at 16: " + failed[1].failure);

  const double end = detail::now() + seconds;
  const auto times =
      detail::interleave(stopwatches, most_rounds, [&] { return detail::now() < end; });
  for (size_t k = 0; k < timed.size(); ++k)
    timed[k].seconds = detail::median(times[0]) * detail::paired_ratio(times[k], times[0]);
  std::sort(timed.begin(), timed.end(),
            [](const auto& a, const auto& b) { return a.seconds < b.seconds; });
  timed.insert(timed.end(), failed.begin(), failed.end());
  return timed;
}

}  // namespace lanepack
