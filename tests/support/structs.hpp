// Users' types for the tests. Their OpenCL C is in cl_kernels/sources.
#pragma once

#include <array>

#include "device/sources.hpp"
#include "lanepack/type.hpp"

namespace lanepack {
namespace detail {
const source_files& test_sources();
}

namespace test {

inline std::string source(const char* name) { return std::string(detail::test_sources().at(name)); }

/// The function `scale * x + shift`. Composing them is associative and not commutative.
struct affine {
  cl_uint scale;
  cl_uint shift;
};
inline affine then(affine a, affine b) { return {a.scale * b.scale, a.shift * b.scale + b.shift}; }

struct point {
  cl_uint id;
  cl_float x;
  cl_float y;
};

struct record {
  std::array<cl_uint, 64> words;
};

}  // namespace test

#define LANEPACK_TEST_STRUCT(name)                                                       \
  template <>                                                                            \
  struct type_traits<test::name> {                                                       \
    static type get() { return {#name, sizeof(test::name), test::source(#name ".cl")}; } \
  };
LANEPACK_TEST_STRUCT(affine)
LANEPACK_TEST_STRUCT(point)
LANEPACK_TEST_STRUCT(record)
#undef LANEPACK_TEST_STRUCT

}  // namespace lanepack
