// Times sub_group_reduce_add against PTX written by hand. Run it under `lanepack run`, on an NVIDIA
// GPU with redux.sync.
#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>

#include "device/sources.hpp"
#include "lanepack/engine.hpp"

namespace lanepack::detail {

const source_files& layer_kernels();

namespace {

constexpr size_t work_group = 256;
constexpr size_t launches = 51;

double microseconds_of(const engine& on, cl_kernel kernel, size_t items) {
  cl_event done = nullptr;
  check(clEnqueueNDRangeKernel(on.queue(), kernel, 1, nullptr, &items, &work_group, 0, nullptr,
                               &done),
        "clEnqueueNDRangeKernel");
  const handle owned(done);
  check(clFinish(on.queue()), "clFinish");
  const auto at = [&](cl_profiling_info key) {
    return query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo, done, key);
  };
  return static_cast<double>(at(CL_PROFILING_COMMAND_END) - at(CL_PROFILING_COMMAND_START)) / 1e3;
}

template <class T>
void compare(const engine& on, size_t items, int turns) {
  std::vector<T> values(items);
  std::vector<T> expected(items / 32);
  for (size_t k = 0; k < items; ++k) {
    values[k] = static_cast<T>(k % 7);
    expected[k / 32] += values[k] * turns + static_cast<T>(turns) * (turns - 1) / 2;
  }
  const buffer in = on.upload(values);
  const std::string& type = type_of<T>().name();
  const std::string options = "-DT=" + type + " -DTURNS=" + std::to_string(turns);
  std::array<buffer, 2> outs;
  std::array<handle<cl_kernel>, 2> kernels;
  for (const size_t k : {0, 1}) {
    const handle built(build_source(loader_api(), on.context(), on.device(),
                                    std::string(layer_kernels().at("speed.cl")),
                                    options + (k == 1 ? " -DBY_HAND" : "")));
    kernels[k] = handle(create("clCreateKernel", clCreateKernel, built.get(), "sums"));
    outs[k] = on.allocate(expected.size() * sizeof(T));
    const std::array arguments{in.get(), outs[k].get()};
    for (const cl_uint n : {0, 1})
      check(clSetKernelArg(kernels[k], n, sizeof(cl_mem), &arguments[n]), "clSetKernelArg");
  }

  std::array<std::array<double, launches>, 2> times{};
  for (size_t run = 0; run < 2 * launches; ++run)
    times[run % 2][run / 2] = microseconds_of(on, kernels[run % 2], items);
  for (const size_t k : {0, 1}) {
    if (on.download<T>(span_of<T>(outs[k])) != expected) throw error("a sum is wrong");
    std::sort(times[k].begin(), times[k].end());
  }
  const double ours = times[0][launches / 2];
  const double by_hand = times[1][launches / 2];
  std::printf("%s, %zu items, %d turns: %.1f us, by hand %.1f us, ratio %.3f\n", type.c_str(),
              items, turns, ours, by_hand, ours / by_hand);
}

void compare_all() {
  const engine plain;
  const handle profiling(create("clCreateCommandQueue", clCreateCommandQueue, plain.context(),
                                plain.device(), CL_QUEUE_PROFILING_ENABLE));
  const engine on(profiling.get());
  compare<cl_int>(on, 1 << 26, 1);
  compare<cl_float>(on, 1 << 26, 1);
  compare<cl_int>(on, 1 << 22, 256);
  compare<cl_float>(on, 1 << 22, 256);
}

}  // namespace
}  // namespace lanepack::detail

int main() try { lanepack::detail::compare_all(); } catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
