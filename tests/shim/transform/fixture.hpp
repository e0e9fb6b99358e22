// A CPU under `lanepack run`, whose programs are transformed.
#pragma once

#include "device/quirks.hpp"
#include "shim/layer/fixture.hpp"

namespace lanepack::detail {

/// The files in kernels/.
const source_files& transform_test_kernels();
inline std::string source_in(const char* file) {
  return std::string(transform_test_kernels().at(file));
}

class transformed : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(is_transformed(bench().described)) << "run this under `lanepack run --width 8`";
  }
  const cl_uint width = default_width();
};

template <class T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  check(clSetKernelArg(kernel, index, sizeof(T), &value), "clSetKernelArg");
}

}  // namespace lanepack::detail
