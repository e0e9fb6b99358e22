// A CPU whose programs are transformed, under `lanepack run` or by build_subgroup_program.
#pragma once

#include "device/quirks.hpp"
#include "lanepack/kernel.hpp"
#include "shim/layer/fixture.hpp"

namespace lanepack::detail {

/// The files in kernels/.
const source_files& transform_test_kernels();
inline std::string source_in(const char* file) {
  return std::string(transform_test_kernels().at(file));
}

inline const engine& bench_engine() {
  static const auto* shared = new engine(bench().queue);
  return *shared;
}

inline handle<cl_program> transformed_program(const std::string& source,
                                              const std::string& options = "") {
  return on_a_cpu() ? built(source, options)
                    : build_subgroup_program(bench_engine(), source, options).program;
}

class transformed : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(on_a_cpu() || find_program_target(bench_engine()).is_transformed)
        << "run this on PoCL, with the transform built";
  }
  const cl_uint width = default_width();
};

template <class T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  check(clSetKernelArg(kernel, index, sizeof(T), &value), "clSetKernelArg");
}

}  // namespace lanepack::detail
