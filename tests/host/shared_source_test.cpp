// Types and sources of one call that have declarations in common.
#include <filesystem>
#include <fstream>

#include "base/system/environment.hpp"
#include "support/refusal.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

/// The sum of `make` over the items of 1 to 4 that `keep` keeps.
int sum_of(const expression& make, const expression& keep) {
  const engine& e = default_engine();
  const device_array<int> input(e, {1, 2, 3, 4}), output(e, std::vector<int>(4));
  transform_if(e, input, output, make, keep).wait();
  const std::vector<int> made = e.download<int>(output);
  return made[0] + made[1] + made[2] + made[3];
}

TEST(shared_source, two_types_may_define_one_member_type) {
  const engine& e = default_engine();
  const type ray("ray", 16,
                 "typedef struct { int x, y; } vec; typedef struct { vec from, to; } ray;");
  const type hit(
      "hit", 8,
      "typedef struct {\n  int x, y;  // Pixels\n} vec;\ntypedef struct { vec at; } hit;");
  const buffer rays = e.upload(std::vector{1, 2, 3, 4, 5, 6, 7, 8}), hits = e.allocate(8);
  const auto end =
      expression("end_of(x)")
          .with_source(hit.definition() + "hit end_of(ray r) { hit made = {r.to}; return made; }");
  EXPECT_EQ(transform_if(e, span(rays, ray), span(hits, hit), end, "x.from.x > 1").count(), 1U);
  EXPECT_EQ(e.download<int>(span_of<int>(hits)), (std::vector{7, 8}));
}

TEST(shared_source, two_sources_may_start_with_one_header) {
  const std::string header = R"(
    #pragma once
    #define SCALE 10
    #define DECLARE_TWICE(type) type twice_##type(type n) { return 2 * n; }
    enum parity { even, odd };
    struct __attribute__((packed)) pair { int a, b; };
    constant int primes[] = {2, 3, 5, 7};
    static inline struct pair pair_of(int n) {
    #if SCALE > 1
      struct pair made = {n, SCALE * n};
    #endif
      return made;
    }
    DECLARE_TWICE(int)
  )";
  EXPECT_EQ(sum_of(expression("f(x)").with_source(
                       header + "int f(int n) { return pair_of(n).b + primes[n]; }"),
                   expression("g(x)").with_source(
                       header + "bool g(int n) { return twice_int(n) % 4 / 2 == odd; }")),
            13 + 37);
}

TEST(shared_source, a_repeat_counts_if_the_first_was_skipped_or_meant_something_else) {
  const std::string generic =
      "\n__attribute__((overloadable)) int size_of(T n) { return sizeof n; }\n#undef T\n";
  const std::string one = "int one(void) { return 1; }\n";
  const auto keep = expression("size_of((char)x) == 1")
                        .with_source("#if 0\n" + one + "#endif\n#define T char" + generic);
  const auto make =
      expression("size_of((long)x) + one()").with_source(one + "#define T long" + generic);
  EXPECT_EQ(sum_of(make, keep), 4 * 9);
}

TEST(shared_source, no_statement_is_taken_for_a_repeat) {
  const auto make = expression("f(x)").with_source(R"(
    #define TWICE for (int k = 0; k < 2; ++k) {
    int f(int n) { TWICE n *= 2; } n += 1; n += 1; return n; })");
  EXPECT_EQ(sum_of(make, "1"), 4 * 10 + 4 * 2);
}

TEST(shared_source, two_sources_may_include_one_file_that_has_no_guard) {
  if (!detail::environment("WINEPREFIX").empty()) GTEST_SKIP() << "the driver sees other paths";
  const auto file = std::filesystem::temp_directory_path() /
                    ("lanepack-test-" + std::to_string(std::random_device()()) + ".h");
  std::ofstream(file) << "int twice(int n) { return 2 * n; }\n";
  const std::string include = "#include \"" + file.generic_string() + "\"\n";
  EXPECT_EQ(sum_of(expression("twice(x)").with_source(include),
                   expression("twice(x) > LIMIT").with_source(include + "#define LIMIT 4")),
            14);
  std::filesystem::remove(file);
}

TEST(shared_source, two_meanings_of_one_name_are_refused_at_their_line) {
  const std::string common = "int one(void) {\n  return 1;\n}\n";
  EXPECT_REFUSED(sum_of(expression("f(x)").with_source(common + "int f(int n) { return n; }"),
                        expression("f(x)").with_source(common + "int f(int n) { return -n; }")),
                 "definitions:4:");
}

}  // namespace
}  // namespace lanepack::test
