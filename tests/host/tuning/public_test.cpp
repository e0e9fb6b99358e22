// Describing, checking and tuning a device through the public headers.
#include <cmath>

#include "host/tuning/fixture.hpp"
#include "lanepack/lanepack.hpp"

namespace lanepack {
namespace {

using public_api = detail::own_home;

/// Its clock is made up, and so are its times, which grow with the rows.
struct made_up_bed : test_bed {
  double elapsed() override { return clock; }
  std::uint64_t admit(const variant& /*tried*/, double /*patience*/) override {
    clock += 0.5;
    return 0;
  }
  double time(const variant& tried, std::uint64_t /*items*/, double /*patience*/) override {
    clock += 0.001;
    return 0.001 * (1 + std::log2(1 + tried.rows));
  }
  std::uint64_t bytes_moved(std::uint64_t items) override { return 6 * items; }

  double clock = 0;
};

TEST_F(public_api, a_description_is_the_drivers) {
  const engine owner;
  const device_description device = owner.description();
  EXPECT_EQ(device.name + " (" + device.platform + ")", device_name(owner.device()));
  EXPECT_EQ(device.driver, describe_device(owner.device()).driver);
  cl_ulong largest = 0;
  clGetDeviceInfo(owner.device(), CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest, nullptr);
  EXPECT_EQ(device.max_allocation, largest);

  device_description posing;
  posing.kind = "gpu";
  EXPECT_NO_THROW(posing.require_own_times());
  posing.is_transformed = true;
  EXPECT_TRUE(posing.poses_as_a_gpu());
  EXPECT_THROW(posing.require_own_times(), error);
}

TEST_F(public_api, a_check_covers_what_is_forced_and_reports_as_it_goes) {
  const engine owner(find_device(), {"emulated", 8});
  std::vector<size_t> rows_seen;
  const check_report report = check_device(owner, check_depth::quick, [&](const auto& so_far) {
    rows_seen.push_back(so_far.rows.size());
  });
  EXPECT_EQ(rows_seen, (std::vector<size_t>{0, 1}));
  EXPECT_EQ(report.failures, std::vector<std::string>());
  EXPECT_EQ(report.programs, 1);
  const check_report::row& row = report.rows.at(0);
  EXPECT_EQ(row.backend + std::to_string(row.width), "emulated8");
  ASSERT_EQ(row.by_family.size(), report.families.size());
  EXPECT_GT(row.by_family.at(1).passed, 0);

  const subgroup_target target = find_subgroup_target(owner);
  const std::vector<lane_place> places = map_lanes(owner, target, 6, 2);
  ASSERT_EQ(places.size(), 12);
  for (unsigned k = 0; k < 12; ++k)
    EXPECT_EQ(std::pair(places[k].subgroup, places[k].lane), std::pair(k / 8, k % 8));
  EXPECT_THROW(map_lanes(owner, target, 0), error);
  EXPECT_THROW(map_lanes(owner, target, SIZE_MAX, 2), error);
}

TEST_F(public_api, the_verdicts_that_pass_are_the_engines_subgroup_variants) {
  const engine owner;
  std::vector<std::string> passed, offered;
  for (const probe_verdict& each : probe_device(owner)) {
    if (each.passed) passed.push_back(each.backend + std::to_string(each.width));
  }
  for (const variant& each : owner.variants()) {
    if (each.backend != "vector") offered.push_back(each.backend + std::to_string(each.width));
  }
  EXPECT_EQ(passed, offered);
  EXPECT_NE(probe_program().find("#define PROBE_FIELDS"), std::string::npos);
}

TEST_F(public_api, every_algorithm_tells_its_variant) {
  const engine owner(find_device(), {"emulated", 8});
  EXPECT_EQ(owner.forced().width, 8);
  ASSERT_EQ(algorithm_names().at(0), "select");
  for (const std::string& name : algorithm_names()) {
    const variant_choice chosen = owner.variant_for(name, 4, 1000);
    EXPECT_EQ(chosen.backend + " " + chosen.source + " " + chosen.length, "emulated forced short");
  }
  EXPECT_EQ(owner.variant_for("scan", 16, 1 << 24).length, "long");
  EXPECT_THROW(owner.variant_for("shuffle", 4, 1), error);
  for (const size_t bytes : {0, 3, 32}) EXPECT_THROW(owner.variant_for("scan", bytes, 1), error);
}

TEST_F(public_api, a_saved_choice_is_the_next_engines) {
  const engine owner;
  made_up_bed bed;
  size_t screened = 0;
  const tuning_result found =
      tune_algorithm(owner, {"scan", 4, 1000}, {20, [&](const auto&) { ++screened; }, &bed});
  ASSERT_EQ(found.undecided, "");
  EXPECT_EQ(screened, found.candidates.size());
  EXPECT_EQ(found.rankings.at(0).bytes, 6000);

  prepare_tuning_file();
  EXPECT_EQ(count_tuning_entries(found.device).in_use, 0);
  save_tuning(found);
  EXPECT_EQ(read(std::filesystem::u8path(tuning_file_path())), tuning_text(found));
  EXPECT_EQ(count_tuning_entries(found.device).in_use, 1);
  device_description upgraded = found.device;
  upgraded.driver += ".1";
  EXPECT_EQ(count_tuning_entries(upgraded).for_other_drivers, 1);

  const engine next;
  if (!next.forced().backend.empty() || next.forced().width != 0) return;
  const variant_choice taken = next.variant_for("scan", 4, 1000);
  EXPECT_EQ(taken.source, "tuning file");
  EXPECT_EQ(to_string(taken), to_string(found.rankings[0].chosen.shape));
}

TEST_F(public_api, with_no_time_only_the_default_runs_and_nothing_is_saved) {
  const engine owner;
  const tuning_task task{"select", 4, 1000};
  const tuning_result found = tune_algorithm(owner, task, {1e-9});
  ASSERT_EQ(found.candidates.size(), 1);
  EXPECT_EQ(found.candidates[0].failure, "");
  EXPECT_EQ(found.rankings.at(0).bytes, make_test_bed(owner, task)->bytes_moved(1000));
  EXPECT_THROW(save_tuning(found), error);
  EXPECT_FALSE(std::filesystem::exists(std::filesystem::u8path(tuning_file_path())));
}

TEST_F(public_api, a_task_that_cannot_be_is_refused) {
  const engine owner;
  EXPECT_EQ(tuning_lengths(owner, {"select", 1, 3'000'000}),
            (std::vector<std::uint64_t>{3'000'000, 1 << 19}));
  EXPECT_THROW(tuning_lengths(owner, {"select", 4, UINT64_MAX}), error);
  EXPECT_THROW(tune_algorithm(owner, {"select", 0}), error);
  EXPECT_THROW(tune_algorithm(owner, {"shuffle"}), error);
  EXPECT_THROW(tune_algorithm(owner, {}, {std::nan("")}), error);
  EXPECT_THROW(make_test_bed(owner, {"select", 4, 10})->time({}, 11, 1), error);
}

TEST_F(public_api, a_gpu_that_is_not_here_has_a_program_for_each_width) {
  const offline_gpu gpu{"lnl", 20, 4};
  EXPECT_EQ(describe_device(gpu).architecture, "Xe2");
  const std::vector<offline_program> programs = offline_programs(gpu, {"scan"});
  ASSERT_EQ(programs.size(), 2);
  EXPECT_EQ(programs[0].shape.width, 16);
  EXPECT_NE(programs[0].is_default, programs[1].is_default);
  EXPECT_NE(programs[0].source.find(programs[0].kernel), std::string::npos);
  EXPECT_EQ(programs[0].source.find("#include \"lanepack/"), std::string::npos);
  EXPECT_EQ(offline_targets(gpu, {"", 32}).at(0).width, 32);
  EXPECT_THROW(offline_targets(gpu, {"ptx"}), error);
  EXPECT_EQ(kernel_headers().count("lanepack/subgroup.h"), 1);
}

}  // namespace
}  // namespace lanepack
