// Times calls on 8 items whose length is on the device, in spans of 2^24 items and of 8.
#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>

#include "lanepack/lanepack.hpp"

namespace {

double median_microseconds(const std::function<lanepack::pending()>& run) {
  std::vector<double> times(101);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    run().wait();
    const auto end = std::chrono::steady_clock::now();
    time = std::chrono::duration<double, std::micro>(end - start).count();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace

int main() try {
  using namespace lanepack;
  const engine owner;
  const std::vector<cl_uint> ones(1 << 24, 1);
  const buffer memory[] = {owner.upload(ones), owner.upload(ones),
                           owner.upload(std::vector<cl_ulong>{8})};
  const call on = call(owner).length_from(span_of<cl_ulong>(memory[2]));
  for (const size_t room : {ones.size(), size_t{8}}) {
    const span in = span_of<cl_uint>(memory[0]).first(room);
    const span out = span_of<cl_uint>(memory[1]).first(room);
    std::cout << "In spans of " << room << ", microseconds: copy_if "
              << median_microseconds([&] { return copy_if(on, in, out, "x > 0"); }) << ", repeat "
              << median_microseconds([&] { return repeat(on, in, in, out); }) << ", take "
              << median_microseconds([&] { return take(on, in, in, out); }) << ", sort "
              << median_microseconds([&] { return sort(on, in, out); }) << '\n';
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
