// Prints the median time, in microseconds, of a warm copy_if from one host array of 1,000 floats to
// another. python_data.py sets Python's beside it.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>

#include "lanepack/lanepack.hpp"

namespace {

std::vector<float> kept_of(const lanepack::engine& engine, const std::vector<float>& items) {
  using lanepack::host_array;
  std::vector<float> kept(items.size());
  const lanepack::type& item = lanepack::type_of<float>();
  const auto input = host_array::input(engine, items.data(), item, items.size());
  const auto output = host_array::output(engine, kept.data(), item, kept.size());
  const auto keep = lanepack::expression("x > t").with("t", 0.5F);
  const std::uint64_t count = copy_if(engine, input.items(), output.items(), keep).count();
  output.collect(count);
  kept.resize(count);
  return kept;
}

}  // namespace

int main() try {
  const lanepack::engine engine;
  std::vector<float> items(1000);
  std::mt19937 random(1);
  for (float& item : items) item = std::uniform_real_distribution<float>()(random);
  const size_t half = std::count_if(items.begin(), items.end(), [](float x) { return x > 0.5F; });

  std::vector<double> times(3000);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    if (kept_of(engine, items).size() != half) throw lanepack::error("the count is wrong");
    const auto end = std::chrono::steady_clock::now();
    time = std::chrono::duration<double, std::micro>(end - start).count();
  }
  std::sort(times.begin(), times.end());
  std::cout << times[times.size() / 2] << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
