// Times lanepack beside its peers, from call to finish. Each benchmark is one task, and its
// counters are the contenders' median milliseconds. docs/speed.md has the method.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>

#include "problem.hpp"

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
  if (group == "headline" || group == "family" || group == "sort")
    contenders["boost"] = boost_compute(*p);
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
  state.counters["bytes"] = static_cast<double>(bytes_moved(*p));
  state.counters["scratch"] = static_cast<double>(p->owner.statistics().scratch_bytes);

  if (const auto name = dissenter(contenders, *p, group != "grid"))
    state.SkipWithError((*name + " gives another answer").c_str());
}

std::vector<std::pair<std::string, task>> tasks(bool on_cpu) {
  const unsigned large = on_cpu ? 25 : 28;
  std::vector<std::pair<std::string, task>> all;
  for (const unsigned percent : {1, 50, 99})
    all.emplace_back("headline", task{"copy_if", 4, large, percent});
  all.emplace_back("headline", task{"copy_if", 4, 12, 50, false, true});

  for (const char* name : {"copy_if",
                           "unordered",
                           "stencil",
                           "transform_if",
                           "indices",
                           "count_if",
                           "to_bitmask",
                           "partition",
                           "stable_partition",
                           "inclusive_scan",
                           "exclusive_scan",
                           "reduce",
                           "reduce_ordered",
                           "arg_min",
                           "inclusive_scan_float",
                           "reduce_float",
                           "arg_max_float",
                           "flags",
                           "bitmask",
                           "columns",
                           "unique",
                           "unique_by_key",
                           "run_length_encode",
                           "remove_if_in_place",
                           "scan_in_place",
                           "segmented_sum_16",
                           "segmented_sum_1024",
                           "segmented_sum_skewed",
                           "segmented_scan_1024",
                           "segmented_copy_if",
                           "rows",
                           "repeat",
                           "take_sorted",
                           "take_random",
                           "histogram_float",
                           "host_reduce"}) {
    all.emplace_back("family", task{name, 4, large});
  }
  for (const char* name : {"reduce_by_key", "scan_by_key"}) {
    for (const unsigned percent : {1, 10, 50})
      all.emplace_back("family", task{name, 4, large, percent});
  }
  all.emplace_back("family", task{"bincount", 1, large + 2});
  for (const char* name : {"scan_16_bytes", "reduce_16_bytes"})
    all.emplace_back("family", task{name, 16, large - 2});

  all.emplace_back("sort", task{"sort", 4, large});
  all.emplace_back("order", task{"sort", 8, large - 1});
  for (const char* name : {"sort_by_key", "argsort", "sort_sorted", "sort_reversed", "sort_equal",
                           "sort_16_values", "sort_normal_floats", "top_1000_floats"}) {
    all.emplace_back("order", task{name, 4, large});
  }
  all.emplace_back("order", task{"top_50_floats_of_rows", 4, 25});
  for (unsigned log_size = 12; !on_cpu && log_size < large; log_size += log_size < 14 ? 1 : 2)
    all.emplace_back("order", task{"sort", 4, log_size});

  for (const char* name : {"copy_if", "inclusive_scan", "reduce", "reduce_by_key", "scan_by_key",
                           "segmented_scan_1024", "segmented_sum_1024", "sort", "sort_by_key",
                           "histogram_float", "remove_if_in_place", "top_1000_floats"}) {
    all.emplace_back("portable", task{name, 4, large});
  }

  for (const unsigned item_bytes : {1, 2, 4, 8, 16}) {
    for (unsigned log_size = 12; !on_cpu && log_size <= 30; log_size += 2) {
      for (const unsigned percent : {0, 1, 50, 99, 100}) {
        all.emplace_back("grid", task{"copy_if", item_bytes, log_size, percent});
      }
      all.emplace_back("grid", task{"copy_if", item_bytes, log_size, 50, true});
    }
  }
  return all;
}

void run_all() {
  problem p{engine()};
  const engine emulated(p.owner.queue(), {"emulated"});
  benchmark::AddCustomContext("device", device_name(p.owner.device()));
  const std::map<std::string, engine> portable = portable_engines(p.owner);
  for (const auto& [group, t] : tasks(is_cpu(p))) {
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
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  try {
    lanepack::bench::run_all();
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
  }
  return 0;
}
