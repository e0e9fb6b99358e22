// Times what including subgroup.h adds to the build of a one-line kernel.
#include <algorithm>
#include <array>
#include <ctime>
#include <iostream>
#include <random>

#include "device/sources.hpp"
#include "lanepack/kernel.hpp"

namespace lanepack::detail {

const source_files& test_kernels();

namespace {

/// The processor time of a build that no cache can have seen.
double build_seconds(const engine& owner, const std::string& source) {
  const std::string fresh = "-DFRESH=" + std::to_string(std::random_device()());
  const std::clock_t start = std::clock();
  const handle built(build_source(loader_api(), owner.context(), owner.device(), source, fresh));
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double median_cost() {
  const engine owner;
  const std::string bare(test_kernels().at("bare.cl"));
  std::array<double, 7> differences{};
  for (double& seconds : differences)
    seconds = build_seconds(owner, standalone_header() + bare) - build_seconds(owner, bare);
  std::sort(differences.begin(), differences.end());
  return differences[differences.size() / 2];
}

}  // namespace
}  // namespace lanepack::detail

int main() try {
  std::cout << "subgroup.h adds " << lanepack::detail::median_cost() << " s to a build\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
