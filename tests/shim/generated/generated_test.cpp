// Generated kernels, built as an author builds them, against their reference.
#include <random>

#include "lanepack/kernel.hpp"
#include "shim/fixture.hpp"
#include "shim/generated/generator.hpp"

namespace lanepack::test::generated {
namespace {

using detail::shape;

constexpr size_t groups = 6;

std::vector<word> expected_of(const kernel& made, const std::vector<word>& in, size_t items,
                              unsigned width) {
  std::vector<word> out;
  for (word g = 0; g < groups; ++g) {
    std::vector<work_item> states(items);
    team all;
    for (word k = 0; k < items; ++k) {
      states[k].has = {in[2 + g * items + k], k, 1, in[1] + g, in[0], g, k, k % width};
      all.push_back(&states[k]);
    }
    made.body.run(all);
    for (const work_item& each : states) out.insert(out.end(), each.out.begin(), each.out.end());
  }
  return out;
}

void check_kernel(unsigned seed, jumps allowed, bool by_default = false) {
  const unsigned width = 8U << seed % 4;
  const shape shapes[] = {{64}, {128}, {64}, {100}, {37, 2}, {64}, {2}};
  const shape group = shapes[seed % std::size(shapes)];
  const kernel made = generate(seed, width, allowed);

  const detail::source_files parts{{"helpers", made.helpers}, {"body", made.body.text}};
  const std::string source =
      detail::expand_includes("frame.cl", detail::test_kernels().at("frame.cl"), {&parts});
  // The reference lets subgroups span rows, which hardware need not.
  std::string options;
  if (seed % 3 == 0 && group.y == 1) options = "-DLP_WORK_GROUP_SIZE=" + std::to_string(group.x);
  const char* backend = allowed == jumps::divergent   ? "khr_ballot"
                        : group.y > 1 || seed % 5 < 3 ? "emulated"
                                                      : nullptr;
  const engine on = by_default           ? detail::test_engine()
                    : backend != nullptr ? engine(detail::test_engine().queue(), {backend})
                                         : detail::header_engine();
  const subgroup_program built = build_subgroup_program(on, source, options, width);
  const detail::trial program(detail::loader_api(), on.context(), on.device(), built.program);

  std::mt19937 random(seed);
  for (word turn = 0; turn < 6; ++turn) {
    std::vector<word> in(2 + groups * group.items());
    for (word& each : in) each = random() % 1000;
    in[0] = turn;
    const std::vector<word> expected = expected_of(made, in, group.items(), width);
    std::vector<word> out(expected.size());
    program.run("generated", group, groups, {in, out});
    const size_t at = std::mismatch(out.begin(), out.end(), expected.begin()).first - out.begin();
    ASSERT_EQ(at, out.size()) << "n = " << turn << ", work-item " << at / cells << ": out["
                              << at % cells << "] is " << out[at] << ", not " << expected[at]
                              << "\nin work-groups of " << to_string(group) << ", with "
                              << built.options << " " << options << "\n"
                              << made.helpers << "// The kernel:\n"
                              << made.body.text;
  }
}

class generated_kernel : public testing::TestWithParam<unsigned> {};
using divergent_kernel = generated_kernel;
using default_kernel = generated_kernel;

TEST_P(generated_kernel, agrees_with_its_reference) {
  if (miscompiles_branches(detail::test_device()))
    GTEST_SKIP() << "see \"On PoCL\" in docs/subgroups.md";
  const bool is_old = detail::optimises_barriers_wrongly(detail::test_device());
  check_kernel(GetParam(), is_old ? jumps::for_old_pocl : jumps::any);
}

// OpenCL leaves open which lanes meet just before a `break`, so hardware need not agree.
TEST_P(divergent_kernel, agrees_with_its_reference) {
  if (!is_transformed(detail::test_device()))
    GTEST_SKIP() << "needs `lanepack run --intel` on PoCL";
  check_kernel(GetParam(), jumps::divergent);
}

TEST_P(default_kernel, agrees_with_its_reference) {
  if (!runs_transformed_code(detail::test_device()) || !detail::transform::obstacle().empty())
    GTEST_SKIP() << "needs PoCL and the transform";
  check_kernel(GetParam(), jumps::divergent, true);
}

unsigned kernel_count(unsigned sample = 28) {
  return test_scope() == scope::full ? 1000 : test_scope() == scope::sample ? sample : 6;
}
INSTANTIATE_TEST_SUITE_P(, generated_kernel, testing::Range(0U, kernel_count()));
INSTANTIATE_TEST_SUITE_P(, divergent_kernel, testing::Range(0U, kernel_count()));
INSTANTIATE_TEST_SUITE_P(, default_kernel, testing::Range(0U, kernel_count(14)));

}  // namespace
}  // namespace lanepack::test::generated
