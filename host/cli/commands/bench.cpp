#include "commands/bench.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <iterator>
#include <optional>
#include <random>

#include "common/clock.hpp"
#include "lanepack/select.hpp"

namespace lanepack::cli {
namespace {

void check(cl_int status, const char* function) {
  if (status != CL_SUCCESS) throw opencl_error(function, status);
}

/// By default, enough to outgrow the caches and to hide the cost of a launch.
std::uint64_t sample_size(const device_description& device, std::uint64_t wanted) {
  const std::uint64_t most =
      std::min(device.max_allocation, device.global_bytes / 3) / sizeof(cl_uint);
  if (wanted > most) throw error("--items: this device has room for " + std::to_string(most));
  if (wanted != 0) return wanted;
  const unsigned bits = device.is_simulated ? 18 : device.kind == "gpu" ? 27 : 25;
  return std::min(most, std::uint64_t{1} << bits);
}

/// The median of 9 runs that follow one to warm up.
template <class Run>
double seconds(const Run& run) {
  run();
  std::array<double, 9> times{};
  for (double& time : times) {
    const moment start = moment::clock::now();
    run();
    time = seconds_since(start);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

expression below(cl_uint limit) { return expression("x < limit").with("limit", limit); }

void print_row(const std::string& label, std::uint64_t read, std::uint64_t written,
               std::optional<double> time) {
  std::printf("%-12s %11llu", label.c_str(), static_cast<unsigned long long>(written));
  if (time) {
    std::printf(" %10.3f %10.2f %8.1f", *time * 1e3, static_cast<double>(read) / *time / 1e9,
                static_cast<double>((read + written) * sizeof(cl_uint)) / *time / 1e9);
  }
  std::printf("\n");
  std::fflush(stdout);
}

}  // namespace

void bench(const target_options& target, std::uint64_t items) {
  const engine device = target.make_engine();
  std::vector<cl_uint> sample(sample_size(device.description(), items));
  std::generate(sample.begin(), sample.end(), std::mt19937(1));
  const buffer input = device.upload(sample);
  const buffer output = device.allocate(sample.size() * sizeof(cl_uint));
  const span from = span_of<cl_uint>(input);
  const span to = span_of<cl_uint>(output);

  std::printf("device:  %s\n", device_name(device.device()).c_str());
  if (device.description().poses_as_a_gpu())
    std::printf("         as the CPU poses; the times are the CPU's\n");
  const bool is_simulated = device.description().is_simulated;
  if (is_simulated) std::printf("         as simulated, so nothing is timed; see run --profile\n");
  std::printf("variant: %s\n", to_string(copy_if(device, from, to, below(0)).variant()).c_str());
  std::printf("sample:  %zu random 32-bit items\n\n", sample.size());
  if (is_simulated) {
    std::printf("%-12s %11s\n", "", "written");
  } else {
    std::printf("%-12s %11s %10s %10s %8s\n", "", "written", "ms", "G items/s", "GB/s");
  }

  std::vector<cl_uint> expected;
  for (const cl_uint percent : {1, 50, 99}) {
    const cl_uint limit = CL_UINT_MAX / 100 * percent;
    const expression keep = below(limit);
    std::uint64_t kept = 0;
    const auto run = [&] { kept = copy_if(device, from, to, keep).count(); };
    std::optional<double> time;
    if (is_simulated) {
      run();
    } else {
      time = seconds(run);
    }

    expected.clear();
    std::copy_if(sample.begin(), sample.end(), std::back_inserter(expected),
                 [&](cl_uint x) { return x < limit; });
    if (device.download<cl_uint>(to.first(kept)) != expected) {
      throw error("copy_if gave a wrong result when keeping " + std::to_string(percent) + "%");
    }
    print_row("keep " + std::to_string(percent) + "%", from.size(), kept, time);
  }

  const auto copy = [&] {
    check(clEnqueueCopyBuffer(device.queue(), input, output, 0, 0, from.size_bytes(), 0, nullptr,
                              nullptr),
          "clEnqueueCopyBuffer");
    check(clFinish(device.queue()), "clFinish");
  };
  if (!is_simulated) print_row("device copy", from.size(), from.size(), seconds(copy));
  std::printf("\nEvery result matches std::copy_if.\n");
}

}  // namespace lanepack::cli
