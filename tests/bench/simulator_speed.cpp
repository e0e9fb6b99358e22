// Prints how many million instructions the simulator executes in a second of one core.
//   lanepack_simulator_speed [TARGET...]
// It starts itself under `lanepack run --simulate` for each task, and does the task twice: once to
// build and decode the kernels, and once to be timed.
#include <ctime>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "base/system/memory_file.hpp"
#include "lanepack/lanepack.hpp"

namespace {

using lanepack::engine;
using lanepack::expression;
using lanepack::span;

struct task {
  size_t items;
  std::function<void(const engine&, const span&, const span&)> run;
};

task mapping(size_t items, const char* formula) {
  return {items, [=](const engine& on, const span& in, const span& out) {
            transform_if(on, in, out, expression(formula), expression("x >= 0")).wait();
          }};
}

const std::map<std::string, task> tasks{
    {"copy_if",
     {1 << 23,
      [](auto& on, auto& in, auto& out) { copy_if(on, in, out, expression("x > 0.5f")).wait(); }}},
    {"scan", {1 << 23, [](auto& on, auto& in, auto& out) { inclusive_scan(on, in, out).wait(); }}},
    {"reduce",
     {1 << 24,
      [](auto& on, auto& in, auto&) { reduce(on, in, lanepack::type_of<float>()).wait(); }}},
    {"sort", {1 << 20, [](auto& on, auto& in, auto& out) { sort(on, in, out).wait(); }}},
    {"math", mapping(1 << 20, "pow(x, sin(x)) + erf(x) * atan(x)")},
    {"halves", mapping(1 << 20, "(float)(((half)x * (half)x + (half)x) * (half)x + (half)x)")},
};

double seconds_for(const task& chosen) {
  const engine on;
  std::vector<float> items(chosen.items), results(chosen.items);
  std::mt19937 random(1);
  for (float& item : items) item = std::uniform_real_distribution<float>()(random);
  const lanepack::type& item = lanepack::type_of<float>();
  const auto in = lanepack::host_array::input(on, items.data(), item, items.size());
  const auto out = lanepack::host_array::output(on, results.data(), item, results.size());
  chosen.run(on, in.items(), out.items());
  const std::clock_t start = std::clock();
  chosen.run(on, in.items(), out.items());
  return double(std::clock() - start) / CLOCKS_PER_SEC;
}

double millions_a_second(const std::string& self, const std::string& target,
                         const std::string& name) {
  const lanepack::detail::memory_file profile;
  const auto done = lanepack::detail::run_process({LANEPACK_COMMAND, "run", "--simulate", target,
                                                   "--profile", profile.path(), "--", self, name},
                                                  {});
  if (!done.succeeded) throw lanepack::error(done.errors);
  double instructions = 0;
  for (const auto& launch : nlohmann::json::parse(profile.contents())) {
    instructions += launch.at("instructions").get<double>();
  }
  return instructions / 2 / std::stod(done.output) / 1e6;
}

}  // namespace

int main(int count, char** words) try {
  if (count == 2 && tasks.count(words[1])) {
    std::cout << seconds_for(tasks.at(words[1])) << '\n';
    return 0;
  }
  std::vector<std::string> targets(words + 1, words + count);
  if (targets.empty()) targets = {"skl", "tgllp", "dg2"};
  std::cout << std::fixed << std::setprecision(0) << std::setw(6) << "";
  for (const auto& [name, unused] : tasks) std::cout << std::setw(9) << name;
  for (const std::string& target : targets) {
    std::cout << '\n' << std::setw(6) << target;
    for (const auto& [name, unused] : tasks) {
      std::cout << std::setw(9) << millions_a_second(words[0], target, name) << std::flush;
    }
  }
  std::cout << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
