// Times lanepack beside its peers, from call to finish. Each benchmark is one task, and its
// counters are the contenders' median milliseconds. docs/speed.md has the method.
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>

#include "problem.hpp"
#include "tasks.hpp"

namespace lanepack::bench {
namespace {

constexpr int rounds = 5;

/// A turn is 5 ms or 41 calls, whichever is less, but three calls unless they are very slow.
bool turn_goes_on(int calls, double milliseconds) {
  return calls < 3 ? milliseconds < 100 : calls < 41 && milliseconds < 5;
}

double time_of(const contender& entrant, const task& wanted) {
  if ((wanted.is("in_place") || entrant.overwrites) && entrant.refill) entrant.refill();
  const auto start = std::chrono::steady_clock::now();
  entrant.run();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// Contenders take turns, so that a noisy moment does not favour one. A turn's first call is not
/// timed: it pays for compiling, and for switching the GPU from CUDA to OpenCL or back.
std::map<std::string, double> medians(const std::map<std::string, contender>& contenders,
                                      const task& wanted) {
  std::map<std::string, std::vector<double>> times;
  for (int round = 0; round < rounds; ++round) {
    for (const auto& [name, entrant] : contenders) {
      if (!entrant.run) continue;
      entrant.run();
      double spent = 0;
      for (int k = 0; turn_goes_on(k, spent); ++k) {
        spent += times[name].emplace_back(time_of(entrant, wanted));
      }
    }
  }
  std::map<std::string, double> middle;
  for (auto& [name, all] : times) {
    std::sort(all.begin(), all.end());
    middle[name] = all[all.size() / 2];
  }
  return middle;
}

/// The name of a contender whose count or, with `outputs`, whose output is not lanepack's.
std::optional<std::string> dissenter(const std::map<std::string, contender>& contenders,
                                     const problem& p, bool outputs) {
  const auto rerun = [](const contender& entrant) {
    if (entrant.refill) entrant.refill();  // Over the last one's answer.
    entrant.run();
  };
  const contender& ours = contenders.at("lanepack");
  rerun(ours);
  const std::uint64_t counted = ours.count ? ours.count() : 0;
  const auto output_of = [&](const contender& entrant) {
    pattern bytes = entrant.output(bytes_to_compare(p, counted));
    auto* words = reinterpret_cast<std::uint32_t*>(bytes.data());
    if (p.wanted.picks()) std::sort(words, words + bytes.size() / 4);  // CUB's are in no order.
    return bytes;
  };
  const pattern written = outputs && ours.output ? output_of(ours) : pattern();
  for (const auto& [name, entrant] : contenders) {
    if (!entrant.run || &entrant == &ours) continue;
    rerun(entrant);
    if (ours.count && entrant.count && entrant.count() != counted) return name;
    if (!written.empty() && entrant.output && output_of(entrant) != written) return name;
  }
  return std::nullopt;
}

/// The back ends of other vendors' GPUs, as far as this one runs them beside its own. NVIDIA's do
/// under `lanepack run --intel --width 32`.
std::map<std::string, engine> portable_engines(const engine& owner) {
  std::map<std::string, engine> found;
  if (owner.description().kind != "gpu") return found;
  for (const probe_verdict& each : probe_device(owner)) {
    const std::string name = each.backend + "/" + std::to_string(each.width);
    if (each.passed && (name == "khr_ballot/32" || name == "intel/16" || name == "khr/16"))
      found.try_emplace(name, owner.queue(), variant{each.backend, each.width});
  }
  return found;
}

void measure(benchmark::State& state, const std::string& group, const task& wanted, problem* p,
             const engine* emulated, const std::map<std::string, engine>* portable) {
  p->prepare(wanted);
  std::map<std::string, contender> contenders{{"lanepack", lanepack_on(p->owner, *p)}};
#ifdef LANEPACK_BENCH_CUB
  contenders["cub"] = cub(*p);
#endif
  if (group == "headline" || group == "family") contenders["copy"] = plain_copy(*p);
  for (const auto& [name, other] : *portable) {
    if (group == "portable") contenders[name] = lanepack_on(other, *p);
  }
  const bool is_swept = group == "sweep" && is_cpu(*p);
  if (group == "headline" || group == "family" || group == "sort" || is_swept)
    contenders["boost"] = boost_compute(*p);
  if (is_swept || group == "corner") contenders["standard"] = standard(*p);
  if (group == "headline" || group == "sort") {
    // A CPU takes too long over an emulated sort.
    if (!wanted.sorts() || !is_cpu(*p)) contenders["emulated"] = lanepack_on(*emulated, *p);
    contenders["standard"] = standard(*p);
#ifdef LANEPACK_BENCH_HIGHWAY
    contenders["highway"] = highway(*p);
#endif
  }

  while (state.KeepRunning()) {
    for (const auto& [name, milliseconds] : medians(contenders, wanted))
      state.counters[name] = milliseconds;
    state.SetIterationTime(state.counters["lanepack"] / 1000);
  }
  state.counters["items"] = static_cast<double>(wanted.size());
  state.counters["bytes"] = static_cast<double>(bytes_moved(*p));
  state.counters["scratch"] = static_cast<double>(p->owner.statistics().scratch_bytes);

  if (const auto name = dissenter(contenders, *p, group != "grid"))
    state.SkipWithError((*name + " gives another answer").c_str());
}

void run_all(unsigned seed) {
  problem p{engine()};
  const engine emulated(p.owner.queue(), {"emulated"});
  benchmark::AddCustomContext("device", device_name(p.owner.device()));
  const std::map<std::string, engine> portable = portable_engines(p.owner);
  for (const auto& [group, t] : tasks(is_cpu(p), seed)) {
    if (group == "portable" && portable.empty()) continue;
    const std::string name = group + "/" + t.algorithm + "/" + std::to_string(t.item_bytes) + "/" +
                             std::to_string(t.log_size) + "/" + std::to_string(t.percent) +
                             (t.in_runs ? "/runs" : "/random");
    benchmark::RegisterBenchmark(name.c_str(), measure, group, t, &p, &emulated, &portable)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace lanepack::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  try {
    CLI::App app("Times lanepack beside its peers. It also takes Google Benchmark's options.");
    unsigned seed = 0;
    app.add_option("--seed", seed, "Draw the tasks of the group `sweep` from this");
    CLI11_PARSE(app, argc, argv);
    lanepack::bench::run_all(seed);
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
  }
  return 0;
}
