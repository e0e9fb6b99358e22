// No work-item stands for an item, so a function that asks about one is refused.
#include <filesystem>
#include <fstream>

#include "host/verdicts.hpp"

namespace lanepack::test {
namespace {

std::string outcome(const expression& predicate) try {
  const engine& e = default_engine();
  return std::to_string(count_if(e, device_array<int>(e, iota(10)), predicate).count());
} catch (const build_error& refusal) {
  return refusal.what();
}

TEST(work_items, are_refused_wherever_an_expression_may_reach_them) {
  for (const expression& predicate :
       {expression("get_global_id(0) % 2 == 0"), expression::verbatim("get_local_size(0) > x"),
        expression("sub_group_any(x > 1)"),
        expression("f(x)").with_source(
            "#define ID get_local_id(0)\nint g(void) { return ID; } int f(int x) { return g(); }"),
        expression("f(x)").with_source(
            "#define MAKE(name) int name(int x) { return get_group_id(0); }\nMAKE(f)")})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "write i for an item's index", outcome(predicate));
}

TEST(work_items, are_refused_in_an_included_file) {
  const auto file = std::filesystem::path(testing::TempDir()) / "lanepack_work_item.h";
  std::ofstream(file) << "int f(void) { return get_global_id(0) % 2; }\n";
  const std::string source = "#include \"" + file.generic_string() + "\"";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "pass i for an item's index",
                      outcome(expression("f()").with_source(source)));
  std::filesystem::remove(file);
}

TEST(work_items, may_be_asked_about_in_the_rest_of_a_source) {
  const char* source = "size_t place(void) { return get_global_id(0); } int f(int x) { return x; }";
  EXPECT_EQ(
      outcome(expression("f(x) > work_group_size").with("work_group_size", 6).with_source(source)),
      "3");
}

}  // namespace
}  // namespace lanepack::test
