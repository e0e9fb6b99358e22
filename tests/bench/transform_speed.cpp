// Times transformed kernels against a CPU runtime's own subgroups, and their builds. Run it under
// `lanepack run --width 16`, with PoCL and Intel's CPU runtime both installed.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <random>

#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "lanepack/device.hpp"
#include "lanepack/engine.hpp"

namespace lanepack::detail {

const source_files& bench_kernels();

namespace {

constexpr size_t work_group = 64;
constexpr size_t width = 16;
constexpr size_t launches = 21;

template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class job {
 public:
  job(const engine& on, const char* name, const std::string& options,
      const std::vector<float>& items)
      : on_(on), buffers_{on.upload(items), on.upload(items)} {
    const handle built(build_source(loader_api(), on.context(), on.device(),
                                    std::string(bench_kernels().at("transform_speed.cl")),
                                    "-cl-std=CL3.0 " + options));
    kernel_ = handle(create("clCreateKernel", clCreateKernel, built.get(), name));
    for (const cl_uint k : {0, 1}) {
      cl_mem given = buffers_[k].get();
      check(clSetKernelArg(kernel_, k, sizeof(cl_mem), &given), "clSetKernelArg");
    }
  }

  void run(size_t range) const {
    check(clEnqueueNDRangeKernel(on_.queue(), kernel_, 1, nullptr, &range, &work_group, 0, nullptr,
                                 nullptr),
          "clEnqueueNDRangeKernel");
    check(clFinish(on_.queue()), "clFinish");
  }
  std::vector<float> output() const { return on_.download<float>(span_of<float>(buffers_[1])); }

 private:
  const engine& on_;
  std::array<buffer, 2> buffers_;
  handle<cl_kernel> kernel_;
};

std::vector<float> random_items(size_t count) {
  std::vector<float> items(count);
  std::minstd_rand random;
  for (float& item : items) item = std::uniform_real_distribution<float>(-4, 4)(random);
  return items;
}

void compare(const engine& ours, const engine& peer, const char* name, size_t rows,
             size_t columns) {
  const std::vector<float> items = random_items(rows * columns);
  const std::string options = "-DCOLUMNS=" + std::to_string(columns);
  const std::array jobs{job(ours, name, options, items), job(peer, name, options, items)};
  std::array<std::array<double, launches>, 2> times{};
  for (size_t run = 0; run < 2 * launches; ++run)
    times[run % 2][run / 2] = seconds_of([&] { jobs[run % 2].run(rows * width); });
  const auto agree = [](float a, float b) {
    return std::abs(a - b) <= 1e-4F * std::abs(b) + (std::abs(b) > 1 ? 1e-2F : 1e-3F);
  };
  const std::vector<float> output = jobs[0].output();
  if (!std::equal(output.begin(), output.end(), jobs[1].output().begin(), agree))
    throw error("the outputs differ");
  for (auto& each : times) std::sort(each.begin(), each.end());
  const double own = times[0][launches / 2];
  const double native = times[1][launches / 2];
  std::printf("%s, %zu x %zu: %.2f ms, native %.2f ms, ratio %.1f\n", name, rows, columns,
              1e3 * own, 1e3 * native, own / native);
}

/// PoCL compiles again at the first launch, so that counts too. The salt defeats every cache.
void time_build(const engine& ours, unsigned calls) {
  const std::string options = "-DCALLS=TIMES" + std::to_string(calls) +
                              " -DSALT=" + std::to_string(std::random_device()() % 10'000'000);
  std::printf("%u guarded calls: %.2f s\n", calls, seconds_of([&] {
                job(ours, "guarded", options, random_items(1024)).run(work_group);
              }));
}

void measure_all() {
  std::array<cl_device_id, 2> found{};
  for (cl_device_id device : devices()) {
    const description described = describe(loader_api(), device);
    if (described.kind == "cpu") found[is_transformed(described) ? 0 : 1] = device;
  }
  if (found[0] == nullptr) throw error("run this under `lanepack run --width 16`, on PoCL");
  const engine ours(found[0]);
  for (const unsigned calls : {2, 2, 32, 64, 128, 256, 512}) time_build(ours, calls);
  if (found[1] == nullptr) throw error("there is no other CPU runtime to compare with");
  const engine peer(found[1]);
  for (const char* name : {"softmax", "matrix_vector"}) {
    compare(ours, peer, name, 4096, 4096);
    compare(ours, peer, name, 16384, 128);
  }
}

}  // namespace
}  // namespace lanepack::detail

int main() try { lanepack::detail::measure_all(); } catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
