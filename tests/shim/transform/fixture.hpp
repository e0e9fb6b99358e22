// A CPU whose programs are transformed, under `lanepack run` or by build_subgroup_program.
#pragma once

#include <filesystem>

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

/// Turns the disk cache on, in a new folder that has room for a test's own files too.
class own_cache {
 public:
  own_cache() {
    std::filesystem::create_directory(folder);
    setenv("XDG_CACHE_HOME", folder.c_str(), 1);
    setenv("LANEPACK_CACHE", "1", 1);
  }
  own_cache(const own_cache&) = delete;
  own_cache& operator=(const own_cache&) = delete;
  ~own_cache() {
    setenv("LANEPACK_CACHE", "0", 1);
    setenv("XDG_CACHE_HOME", usual_.c_str(), 1);
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::ptrdiff_t entries() const {
    return std::distance(std::filesystem::directory_iterator(folder / "lanepack/programs"), {});
  }

  const std::filesystem::path folder = testing::TempDir() + "transform " + std::to_string(getpid());

 private:
  std::string usual_ = environment("XDG_CACHE_HOME");
};

template <class T>
void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
  check(clSetKernelArg(kernel, index, sizeof(T), &value), "clSetKernelArg");
}

}  // namespace lanepack::detail
