// row_sums FILE: sums each row of an 8-bit image with the kernel in that file, and checks the sums.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <lanepack/lanepack.hpp>
#include <numeric>
#include <random>
#include <sstream>

namespace {

constexpr size_t rows = 16384;
constexpr cl_int columns = 256;

void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw lanepack::opencl_error(call, status);
}

lanepack::handle<cl_kernel> build(const lanepack::engine& engine, const std::string& file) {
  std::ostringstream text;
  if (!(text << std::ifstream(file).rdbuf())) throw lanepack::error("cannot read " + file);
  const std::string source = "#line 1 \"" + file + "\"\n" + text.str();
  const char* start = source.c_str();
  const lanepack::handle<cl_program> program(
      clCreateProgramWithSource(engine.context(), 1, &start, nullptr, nullptr));
  check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), "clBuildProgram");
  return lanepack::handle<cl_kernel>(clCreateKernel(program, "row_sums", nullptr));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw lanepack::error("usage: row_sums FILE");
  const lanepack::engine engine;
  const auto kernel = build(engine, argv[1]);
  std::vector<cl_uchar> image(rows * columns);
  std::generate(image.begin(), image.end(), std::mt19937());
  const lanepack::buffer memory[] = {engine.upload(image), engine.allocate(rows * sizeof(cl_uint))};
  for (cl_uint k = 0; k < 2; ++k) {
    const cl_mem argument = memory[k];
    check(clSetKernelArg(kernel, k, sizeof argument, &argument), "clSetKernelArg");
  }
  check(clSetKernelArg(kernel, 2, sizeof columns, &columns), "clSetKernelArg");
  const size_t group = 64;
  check(clEnqueueNDRangeKernel(engine.queue(), kernel, 1, nullptr, &rows, &group, 0, nullptr,
                               nullptr),
        "clEnqueueNDRangeKernel");

  auto row = image.begin();
  for (const cl_uint sum : engine.download<cl_uint>(lanepack::span_of<cl_uint>(memory[1]))) {
    if (sum != std::accumulate(row, row + columns, 0U)) throw lanepack::error("a sum is wrong");
    row += columns;
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
