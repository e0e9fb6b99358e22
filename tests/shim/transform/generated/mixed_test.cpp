// Generated kernels against their reference, several to a program, each in two kinds of work-group.
#include "device/trial.hpp"
#include "shim/transform/fixture.hpp"
#include "shim/transform/generated/steps.hpp"

namespace lanepack::test::generated {
namespace {

using detail::shape;

constexpr unsigned kernels_of_a_program = 4;  // One of each width.

std::vector<word> run_reference(const mixed_kernel& made, const std::vector<word>& in,
                                const shape& size, unsigned width) {
  std::vector<word> out;
  for (word g = 0; g < group_count; ++g) {
    std::vector<work_item> states(size.items());
    team all;
    for (word k = 0; k < size.items(); ++k) {
      auto& has = all.emplace_back(&states[k])->has;
      const word place = g * size.items() + k;
      has = {in[2 + place], k, 1, in[1] + g, in[0], g, k, k % width};
      has[in_range] = place;
      has[local_x] = k % size.x;
      has[local_rest] = k / size.x % size.y + 3 * (k / size.x / size.y);
      has[global_x] = g * size.x + k % size.x;
    }
    made.body.run(all);
    for (const work_item& each : states) out.insert(out.end(), each.out.begin(), each.out.end());
  }
  return out;
}

template <class T>
std::string first_difference(const char* name, const std::vector<T>& got,
                             const std::vector<T>& expected) {
  const size_t at = std::mismatch(got.begin(), got.end(), expected.begin()).first - got.begin();
  if (at == got.size()) return "";
  return filled("$1[$2] is $3, not $4. ",
                {name, std::to_string(at), std::to_string(got[at]), std::to_string(expected[at])});
}

void check_launches(const detail::trial& program, unsigned seed, unsigned width,
                    const mixed_kernel& made, const shape& size) {
  std::mt19937 random(seed);
  memory& held = *made.held;
  held.table.resize(table_bytes);
  for (std::uint8_t& each : held.table) each = random();
  for (word turn = 0; turn < 6; ++turn) {
    std::vector<word> in(2 + group_count * size.items());
    for (word& each : in) each = random() % 1000;
    in[0] = turn;
    held.cells.clear();
    held.field.assign(std::max<size_t>(held.field.size(), 1), 0);
    std::vector<std::uint8_t> field = held.field;
    const std::vector<word> expected = run_reference(made, in, size, width);
    std::vector<word> out(expected.size());
    program.run(("k" + std::to_string(seed)).c_str(), size, group_count,
                {in, out, held.table, held.table, field});
    ASSERT_EQ(first_difference("out", out, expected) + first_difference("field", field, held.field),
              "")
        << "k" << seed << " with n = " << turn << ", at width " << width << " in work-groups of "
        << to_string(size) << ":\n"
        << made.body.text << "return;\n"
        << made.cold;
  }
}

class mixed_kernels : public detail::transformed, public testing::WithParamInterface<unsigned> {};

TEST_P(mixed_kernels, agree_with_their_reference) {
  std::string source = detail::source_in("generated.cl");
  std::vector<mixed_kernel> all;
  const unsigned first = GetParam() * kernels_of_a_program;
  for (unsigned k = 0; k < kernels_of_a_program; ++k) {
    const mixed_kernel& made = all.emplace_back(generate_mixed(first + k, 8U << k));
    source += filled(
        "kernel __attribute__((intel_reqd_sub_group_size($1))) void k$2(PARAMETERS) {\n"
        "START;\n$3return;\n$4}\n",
        {std::to_string(8U << k), std::to_string(first + k), made.body.text, made.cold});
  }
  const auto built = detail::transformed_program(source, "-cl-std=CL3.0");
  const detail::trial program(detail::loader_api(), detail::bench().context, detail::bench().device,
                              built);
  for (unsigned k = 0; k < kernels_of_a_program; ++k) {
    const size_t width = 8U << k;
    const shape whole[] = {{128}, {width, 2}, {width, 2, 2}};
    const shape ragged[] = {{100}, {37, 2}, {5, 3, 4}, {2}, {12, 12}};
    for (const shape& size :
         {whole[GetParam() % std::size(whole)], ragged[GetParam() % std::size(ragged)]})
      check_launches(program, first + k, width, all[k], size);
  }
}

INSTANTIATE_TEST_SUITE_P(, mixed_kernels,
                         testing::Range(0U, test_scope() == scope::full ? 250U : 5U));

}  // namespace
}  // namespace lanepack::test::generated
