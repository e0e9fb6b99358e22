// Builds the kernels in this folder, runs them, and compares their results with serial loops.
// Run it from this folder.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <lanepack/lanepack.hpp>
#include <numeric>
#include <random>
#include <sstream>

namespace {

using floats = std::vector<float>;
constexpr size_t work_group = 64;

lanepack::subgroup_program build(const lanepack::engine& engine, const char* path,
                                 const std::string& options = {}) {
  std::ostringstream source;
  if (!(source << std::ifstream(path).rdbuf()))
    throw lanepack::error(std::string("cannot read ") + path);
  return lanepack::build_subgroup_program(engine, source.str(), options);
}

template <class... Arguments>
void launch(const lanepack::engine& engine, cl_kernel kernel, size_t groups, size_t group,
            const Arguments&... arguments) {
  const auto check = [](cl_int status) {
    if (status != CL_SUCCESS) throw lanepack::opencl_error("launch", status);
  };
  cl_uint index = 0;
  (check(clSetKernelArg(kernel, index++, sizeof(arguments), &arguments)), ...);
  const size_t items = groups * group;
  check(clEnqueueNDRangeKernel(engine.queue(), kernel, 1, nullptr, &items, &group, 0, nullptr,
                               nullptr));
}

template <class T>
std::vector<T> download(const lanepack::engine& engine, cl_mem buffer) {
  return engine.download<T>(lanepack::span_of<T>(buffer));
}

floats sample(size_t size, unsigned seed) {
  std::mt19937 random(seed);
  floats items(size);
  for (float& item : items) item = std::uniform_real_distribution<float>(-3, 5)(random);
  return items;
}

bool close(double actual, double expected) {
  return std::abs(actual - expected) <= 1e-4 * std::abs(expected);
}

bool pack_survivors(const lanepack::engine& engine) {
  const auto program =
      build(engine, "pack_survivors.cl", "-DLP_WORK_GROUP_SIZE=" + std::to_string(work_group));
  const floats x = sample(4 * work_group, 1);
  const size_t subgroups = x.size() / program.width;
  const auto in = engine.upload(x);
  const auto roots = engine.upload(floats(x.size()));
  const auto counts = engine.allocate(subgroups * sizeof(cl_uint));
  launch(engine, program.kernel("pack_survivors"), 4, work_group, in.get(), roots.get(),
         counts.get());

  floats expected(x.size());
  std::vector<cl_uint> kept(subgroups);
  for (size_t k = 0; k < x.size(); ++k) {
    const size_t subgroup = k / program.width;
    if (x[k] >= 0) expected[subgroup * program.width + kept[subgroup]++] = std::sqrt(x[k]);
  }
  const floats actual = download<float>(engine, roots);
  return download<cl_uint>(engine, counts) == kept &&
         std::equal(actual.begin(), actual.end(), expected.begin(), close);
}

bool softmax(const lanepack::engine& engine) {
  const auto program = build(engine, "softmax.cl");
  const cl_uint rows = 11, columns = 100;
  const floats x = sample(size_t{rows} * columns, 2);
  const auto in = engine.upload(x);
  const auto out = engine.allocate(x.size() * sizeof(float));
  const size_t groups = (size_t{rows} * program.width + work_group - 1) / work_group;
  launch(engine, program.kernel("softmax"), groups, work_group, in.get(), out.get(), rows, columns);

  std::vector<double> sums(rows);
  for (size_t k = 0; k < x.size(); ++k) sums[k / columns] += std::exp(x[k]);
  const floats y = download<float>(engine, out);
  for (size_t k = 0; k < x.size(); ++k) {
    if (!close(y[k], std::exp(x[k]) / sums[k / columns])) return false;
  }
  return true;
}

bool dot_product(const lanepack::engine& engine) {
  const auto program = build(engine, "dot_product.cl");
  const cl_uint n = 5000, groups = 8;
  const cl_uint subgroups = groups * work_group / program.width;
  const floats x = sample(n, 3), y = sample(n, 4);
  const auto left = engine.upload(x), right = engine.upload(y);
  const auto partials = engine.allocate(subgroups * sizeof(float));
  const auto total = engine.allocate(sizeof(float));
  launch(engine, program.kernel("multiply"), groups, work_group, left.get(), right.get(), n,
         partials.get());
  launch(engine, program.kernel("finish"), 1, program.width, partials.get(), subgroups,
         total.get());
  return close(download<float>(engine, total)[0],
               std::inner_product(x.begin(), x.end(), y.begin(), 0.0));
}

}  // namespace

int main() {
  try {
    const lanepack::engine engine;
    const auto target = lanepack::find_program_target(engine);
    std::cout << lanepack::device_name(engine.device()) << ", " << target.backend << '/'
              << target.width << '\n';
    bool all_right = true;
    for (const auto& [name, example] : {std::pair{"pack_survivors", &pack_survivors},
                                        {"softmax", &softmax},
                                        {"dot_product", &dot_product}}) {
      const bool right = example(engine);
      std::cout << name << (right ? ": right\n" : ": WRONG\n");
      all_right = all_right && right;
    }
    return all_right ? 0 : 1;
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
  }
}
