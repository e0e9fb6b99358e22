// The ways in which an author builds a kernel.
#include "lanepack/kernel.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <random>

#include "shim/fixture.hpp"

namespace lanepack::detail {
namespace {

std::string ranks_source() { return std::string(test_kernels().at("ranks.cl")); }
std::string ranks_kernel() { return ranks_source().substr(ranks_source().find("LP_KERNEL")); }

void expect_ranks(const std::string& source, const std::string& options, unsigned width) {
  std::vector<cl_uint> x(64, 7), expected(64);
  for (cl_uint k = 0; k < 64; ++k) expected[k] = k % width;
  trial(loader_api(), test_engine().context(), test_engine().device(), source, options)
      .run("ranks", {64}, 1, {x});
  EXPECT_EQ(x, expected) << options;
}

TEST(kernel, the_program_says_which_target_it_got) {
  const subgroup_program built =
      build_subgroup_program(test_engine(), ranks_source(), "-Werror", 8);
  EXPECT_EQ(built.width, 8);
  EXPECT_FALSE(needs_whole_uniform_subgroups(test_device(), {built.backend, built.width}));
  EXPECT_NE(built.kernel("ranks").get(), nullptr);
  EXPECT_THROW(built.kernel("absent"), opencl_error);
  expect_ranks(expand_includes("ranks.cl", ranks_source()), built.options, 8);
}

TEST(kernel, a_forced_engine_is_obeyed) {
  const subgroup_target chosen =
      find_subgroup_target(engine(test_engine().queue(), {"emulated", 16}));
  EXPECT_EQ(chosen.backend, "emulated");
  EXPECT_EQ(chosen.width, 16);
  EXPECT_THROW(find_subgroup_target(test_engine(), 12), error);
}

TEST(kernel, a_mistake_is_reported_at_the_authors_line) {
  try {
    build_subgroup_program(test_engine(), ranks_source(), "-Dranks=0");
    FAIL() << "it built";
  } catch (const build_error& failure) {
    EXPECT_NE(failure.log().find("source:4:"), std::string::npos) << failure.log();
  }
}

TEST(kernel, standalone_headers_need_no_files_and_go_together) {
  expect_ranks(standalone_header("work_group.h") + standalone_header() + ranks_kernel(),
               "-Werror -DLP_WIDTH=16", 16);
  EXPECT_THROW(standalone_header("detail/base.h"), error);
}

TEST(kernel, vectors_wider_than_the_hardware_raise_no_warning) {
  EXPECT_NO_THROW(program("reduce_xor.cl", "-DT=ulong16"));
}

/// The processor time of a build that no cache can have seen.
double build_seconds(const std::string& source) {
  const std::string fresh = "-DFRESH=" + std::to_string(std::random_device()());
  const std::clock_t start = std::clock();
  const trial built(loader_api(), test_engine().context(), test_engine().device(), source, fresh);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

TEST(kernel, including_the_header_costs_little) {
  const std::string bare(test_kernels().at("bare.cl"));
  std::array<double, 7> differences{};
  for (double& seconds : differences)
    seconds = build_seconds(standalone_header() + bare) - build_seconds(bare);
  std::sort(differences.begin(), differences.end());
  const double added = differences[differences.size() / 2];
  std::cout << "subgroup.h adds " << added << " s to a build\n";
  EXPECT_LT(added, 0.3);
}

TEST(kernel, the_header_builds_in_each_language_version_that_the_driver_has) {
  for (const std::string version : {"1.2", "2.0", "3.0"}) {
    const std::string options = "-Werror -DLP_WIDTH=16 -cl-std=CL" + version;
    try {
      program("bare.cl", options);
    } catch (const error&) {
      ASSERT_NE(version, "1.2");
      std::cout << "skipped OpenCL C " << version << ", which this driver refuses\n";
      continue;
    }
    expect_ranks(
        standalone_header("subgroup_vector.h") + standalone_header("work_group.h") + ranks_kernel(),
        options, 16);
  }
}

}  // namespace
}  // namespace lanepack::detail
