// The ways in which an author builds a kernel.
#include "lanepack/kernel.hpp"

#include <numeric>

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
      build_subgroup_program(header_engine(), ranks_source(), "-Werror", 8);
  EXPECT_EQ(built.width, 8);
  EXPECT_EQ(built.backend, find_program_target(header_engine(), 8).backend);
  EXPECT_NE(built.kernel("ranks").get(), nullptr);
  EXPECT_THROW(built.kernel("absent"), opencl_error);
}

TEST(kernel, the_options_of_a_chosen_target_build_the_header_for_any_work_group) {
  const subgroup_target chosen = find_subgroup_target(header_engine(), 8);
  EXPECT_FALSE(needs_whole_uniform_subgroups(test_device(), {chosen.backend, chosen.width}));
  expect_ranks(expand_includes("ranks.cl", ranks_source()), chosen.options, 8);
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
    build_subgroup_program(header_engine(), ranks_source(), "-Dranks=0");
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

TEST(kernel, the_headers_work_under_the_options_of_real_programs) {
  const subgroup_target chosen = find_subgroup_target(header_engine(), 8);
  for (const char* options :
       {"-cl-fast-relaxed-math -Dk=4 -Dv=1 -Dunused -Dlanes=8 -Dcount=8 -DLP_WORK_GROUP_SIZE=count",
        "-cl-finite-math-only -cl-single-precision-constant -cl-denorms-are-zero -cl-mad-enable"}) {
    std::vector<float> x{1, 2, 3, 4, 5, 6, 7, 8};
    program("extremes.cl", chosen.options + " " + options).run("extremes", {8}, 1, {x});
    EXPECT_EQ(x, std::vector<float>(8, 299)) << options;
  }
}

TEST(kernel, only_old_pocl_is_kept_from_optimising_and_only_unless_trusted) {
  const engine emulating(test_engine().queue(), {"emulated"});
  const auto is_unoptimised = [&](const char* options) {
    const subgroup_program built = build_subgroup_program(emulating, ranks_source(), options);
    return built.options.find("-cl-opt-disable") != std::string::npos;
  };
  EXPECT_EQ(is_unoptimised(""), pocl_version(test_device()) == 3);
  EXPECT_FALSE(is_unoptimised("-DLP_TRUST_POCL"));
}

TEST(kernel, a_call_in_a_branch_leaves_a_store_to_its_lane) {
  if (miscompiles_branches(test_device())) GTEST_SKIP() << "see \"On PoCL\" in docs/subgroups.md";
  // With the options that authors get, and as a vendored header has none.
  for (const std::string& options :
       {find_subgroup_target(header_engine(), 16).options,
        std::string("-DLP_BACKEND=LP_BACKEND_EMULATED -DLP_WIDTH=16")}) {
    for (const auto& [name, sums] : {std::pair{"in_a_loop", 3}, {"alone", 1}}) {
      std::vector<int> in(256), out(256, -1), expected = out;
      std::iota(in.begin(), in.end(), 0);
      for (int first = 0; first < 256; first += 16) expected[first] = sums * (16 * first + 120);
      program("guarded.cl", options).run(name, {64}, 4, {in, out});
      EXPECT_EQ(out, expected) << name << " with " << options;
    }
  }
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
