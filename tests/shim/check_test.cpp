// Every operation on every target, through what `lanepack check` runs; and that it can fail.
#include "check/run.hpp"
#include "shim/fixture.hpp"

namespace lanepack::detail::checking {
namespace {

std::string check_source() { return expand_includes("check.cl", check_kernels().at("check.cl")); }

outcome run_job(const std::string& source, const job& todo,
                const description& device = test_device()) {
  outcome result;
  run(test_engine().context(), test_engine().device(), device, source, todo, result);
  return result;
}

TEST(check, every_operation_matches_the_reference) {
  const depth wanted = test::test_scope() == test::scope::full ? depth::full : depth::quick;
  const std::string source = check_source();
  for (const job& todo : plan(test_device(), test::in_scope(test_targets()), wanted)) {
    const outcome result = run_job(source, todo);
    for (const std::string& failure : result.failures) ADD_FAILURE() << failure;
    EXPECT_GT(result.by_family.back().passed, 0) << to_string(todo.built_for);
  }
}

TEST(check, a_shuffle_is_made_of_broadcasts_where_the_device_has_none) {
  description lacking = test_device();
  lacking.extensions.erase("cl_khr_subgroup_shuffle");
  const auto targets = test::in_scope(test_targets());
  const auto khr = std::find_if(targets.begin(), targets.end(),
                                [](const target& each) { return each.backend == "khr"; });
  if (khr == targets.end()) GTEST_SKIP() << "the device has no subgroups of its own";
  for (const job& todo : plan(lacking, {*khr}, depth::quick))
    EXPECT_EQ(run_job(check_source(), todo, lacking).failures, std::vector<std::string>());
}

TEST(check, a_work_group_too_large_for_the_scratch_takes_turns) {
  description cramped = test_device();
  cramped.local_bytes = 0;
  const item_type words{item_type::unsigned_integer, "uint", 4};
  const item_type double_words{item_type::signed_integer, "long", 8};
  const bool full = test::test_scope() == test::scope::full;
  for (const item_type& type : full ? std::vector{words, double_words} : std::vector{words}) {
    const std::vector<shape> shapes =
        full ? std::vector<shape>{{523}, {1}, {2}} : std::vector<shape>{{523}};
    const outcome result =
        run_job(check_source(), {{"emulated", 16}, type, form::plain, shapes}, cramped);
    EXPECT_EQ(result.failures, std::vector<std::string>());
  }
}

TEST(check, a_wrong_result_is_shown_by_lane) {
  std::string source = check_source();
  const std::string right = "CALL_WORD(rank, ";
  source.replace(source.find(right), right.size(), "CALL_WORD(rank_inclusive, ");
  const outcome result = run_job(
      source, {{"emulated", 8}, scalar_types(test_device()).front(), form::plain, {{64}}, true});
  ASSERT_EQ(result.failures.size(), 1);
  EXPECT_EQ(result.by_family.front().failed, 1);
  for (const char* part :
       {"lp_rank on emulated/8, uint", "lane", "input", "expected", "actual", "<- wrong"}) {
    EXPECT_NE(result.failures[0].find(part), std::string::npos) << result.failures[0];
  }
}

TEST(check, a_small_limit_gives_no_short_subgroup_to_a_driver_that_needs_whole_ones) {
  description pocl;
  pocl.platform = "Portable Computing Language";
  pocl.max_work_group = 100;
  for (const job& todo : plan(pocl, {{"khr", 16}}, depth::full)) {
    for (const shape& group : todo.shapes) {
      EXPECT_TRUE(group.items() <= 100 && group.items() % 16 == 0) << to_string(group);
    }
  }
}

TEST(check, the_full_plan_has_every_type) {
  std::set<std::string> types;
  for (const job& todo : plan(test_device(), test_targets(), depth::full))
    types.insert(todo.type.name());
  EXPECT_EQ(types.size(), 6 * scalar_types(test_device()).size());
}

}  // namespace
}  // namespace lanepack::detail::checking
