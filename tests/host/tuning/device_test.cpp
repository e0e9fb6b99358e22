// The parts of tuning that need a device.
#include "call/engine_state.hpp"
#include "device/cache.hpp"
#include "device/quirks.hpp"
#include "host/tuning/fixture.hpp"
#include "support/targets.hpp"
#include "support/trials.hpp"
#include "tune/task.hpp"
#include "variant/tuning_file.hpp"

namespace lanepack::detail {
namespace {

using namespace lanepack::test;

class on_device : public own_home {
 protected:
  /// A new engine whose disk cache is in `home`.
  engine with_cache() const {
    engine made = engine_with();
    made.detail_state().disk =
        disk_cache(identity_of(made.detail_state().described), home / "cache", 1 << 30);
    return made;
  }

  static variant expect_odd_kept(const engine& on, const expression& odd = "x & 1") {
    const device_array<int> input(on, iota(700)), output(on, {}, 700);
    const selection kept = copy_if(on, input, output, odd);
    EXPECT_EQ(kept.count(), 350);
    EXPECT_TRUE(output.holds(odd_below(700)));
    return kept.variant();
  }
};

TEST_F(on_device, a_call_runs_the_variant_in_the_tuning_file) {
  const description& device = default_engine().detail_state().described;
  const variant tuned{"emulated", 8, 16, 2, 3, 4};
  tuning_file().save({{device.name, device.driver, {}, {}, "select", 4, "short", tuned}});
  const variant ran = expect_odd_kept(engine_with());
  EXPECT_EQ(to_string(ran), to_string(tuned));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "your tuning file", ran.reason);
}

// On a CPU the segments are then merged, and by the `vector` family, which the entry leaves alone.
TEST_F(on_device, a_tuning_entry_for_sort_does_not_mislead_a_segmented_one) {
  const description& device = default_engine().detail_state().described;
  tuning_file().save({{device.name, device.driver, {}, {}, "sort", 4, "short", {"emulated", 8}}});
  const engine e = engine_with();
  const size_t length = test::test_scope() == test::scope::tiny ? 700 : 100'000;
  std::vector<cl_int> expected = test::iota(2 * length);
  const test::device_array<cl_int> items(e, expected);
  segmented_sort(e, items, segments::of_length(length), items, ordering::descending()).wait();
  std::reverse(expected.data(), expected.data() + length);
  std::reverse(expected.data() + length, expected.data() + 2 * length);
  EXPECT_TRUE(items.holds(expected));
}

TEST_F(on_device, a_stored_program_is_used_and_a_damaged_one_replaced) {
  for (size_t run = 0; run < program_cache::builds_for_a_binary; ++run)
    expect_odd_kept(with_cache());
  const auto largest = [&] {
    const auto files = files_in(home / "cache");
    return *std::max_element(files.begin(), files.end(),
                             [](auto& a, auto& b) { return file_size(a) < file_size(b); });
  };
  const std::filesystem::path program = largest();
  // Storing replaces the file, which would part it from this link.
  create_hard_link(program, home / "link");
  expect_odd_kept(with_cache());
  EXPECT_TRUE(equivalent(program, home / "link"));

  resize_file(program, file_size(program) - 100);
  expect_odd_kept(with_cache());
  EXPECT_FALSE(equivalent(program, home / "link"));
}

TEST_F(on_device, a_binary_that_costs_a_compile_is_stored_only_after_many_builds) {
  const auto stored_after_a_call = [&] {
    expect_odd_kept(with_cache());
    std::uintmax_t bytes = 0;
    for (const auto& file : files_in(home / "cache")) bytes += file_size(file);
    return bytes;
  };
  const std::uintmax_t first = stored_after_a_call();
  constexpr size_t builds = program_cache::builds_for_a_binary;
  for (size_t build = 2; build < builds; ++build) ASSERT_LT(stored_after_a_call(), first + builds);
  EXPECT_EQ(stored_after_a_call() > first + builds,
            compiles_to_give_a_binary(default_engine().detail_state().described));
}

TEST_F(on_device, a_built_in_whose_name_is_pasted_together_is_found) {
  const char* source =
      "#define JOIN(a, b) a##b\nint odd(int x) { return JOIN(mul, 24)(x, 3) & 1; }";
  expect_odd_kept(default_engine(), expression("odd(x)").with_source(source));
}

TEST_F(on_device, a_program_that_includes_a_file_is_not_stored) {
  if (home.has_root_name() && pocl_version(default_engine().detail_state().described) != 0)
    GTEST_SKIP() << "under Wine the compiler is Linux's, and knows no Windows path";
  const std::string header = (home / "odd.h").generic_u8string();
  write(header, "#define BIT 1\n");
  create_directory(home / "cache");
  expect_odd_kept(with_cache(), expression("x & BIT").with_source("#include \"" + header + "\""));
  for (const auto& file : files_in(home / "cache"))
    EXPECT_EQ(read(file).find(header), std::string::npos);
}

TEST_F(on_device, a_stored_probe_is_not_run_again) {
  const engine first = with_cache();
  ASSERT_TRUE(first.detail_state().variants.probed({"emulated", 8}).passed);
  // With no context, a probe that ran would fail.
  engine_state& state = first.detail_state();
  EXPECT_TRUE(
      probe_cache(nullptr, state.device, state.described, state.disk).get({"emulated", 8}).passed);
}

TEST_F(on_device, the_tuner_s_check_passes_right_output_and_fails_wrong) {
  const engine& on = default_engine();
  std::vector<task> tasks{{"select", 16}, {"scan", 2}, {"reduce", 8}};
  if (test_scope() == scope::tiny) tasks.resize(1);
  for (const algorithm* each : algorithms()) sample(on, {each->name}, 1000).check(on, 999);
  for (const task& timed : tasks) {
    sample items(on, timed, 1000);
    items.check(on, 999);
    std::vector<unsigned char> first = on.download<unsigned char>(items.input().first(1));
    first[0] ^= 1;
    on.write(items.input().first(1), first.data());
    EXPECT_THROW(items.check(on, 999), error) << timed.algorithm;
  }
}

TEST_F(on_device, ranking_by_scan_keeps_the_same_items) {
  const subgroup_target best = find_subgroup_target(for_the_header(default_engine()), 8);
  const engine on = engine_with({best.backend, 8, 16, 4, 2});
  on.detail_state().programs.extra_options = " -DLPK_RANK_BY_SCAN";
  expect_odd_kept(on);
}

TEST_F(on_device, an_author_s_widths_are_checked_timed_and_ranked) {
  const engine on = for_programs(default_engine());
  const size_t size = 64;
  const buffer items = on.upload(std::vector<int>(size, 1));
  const buffer sums = on.allocate(size * sizeof(int));
  const auto compare = [&](const char* options, const std::function<int(unsigned)>& expected) {
    const auto prepare = [&](const subgroup_program& built) {
      const auto run = [&, kernel = built.kernel("sums")] {
        for (const cl_uint k : {0, 1}) {
          cl_mem argument = k == 0 ? items : sums;
          check(clSetKernelArg(kernel, k, sizeof argument, &argument), "clSetKernelArg");
        }
        check(clEnqueueNDRangeKernel(on.queue(), kernel, 1, nullptr, &size, &size, 0, nullptr,
                                     nullptr),
              "launch");
      };
      return kernel_trial{run, [&, width = built.width] {
                            return on.download<int>(span_of<int>(sums)) ==
                                   std::vector<int>(size, expected(width));
                          }};
    };
    return compare_widths(on, std::string(tuning_data().at("subgroup_sums.cl")), prepare, options,
                          0.1);
  };

  const auto results = compare("-DREFUSED_WIDTH=16", [](unsigned width) { return width; });
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(results[0].width + results[1].width, 8 + 32);
  EXPECT_TRUE(results[0].seconds > 0 && results[0].seconds <= results[1].seconds);
  EXPECT_NE(results[0].kernel("sums").get(), nullptr);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "not this width", results[2].failure);
  EXPECT_THROW(compare("-DREFUSED_WIDTH=16", [](unsigned) { return 0; }), error);
}

}  // namespace
}  // namespace lanepack::detail
