// The records and what is made of them, from launches whose counts are made up.
#include "simulator/report/report.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <future>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/files.hpp"
#include "lanepack/error.hpp"
#include "simulator/report/recorder.hpp"
#include "simulator/report/records.hpp"

namespace lanepack::simulator {
namespace {

namespace fs = std::filesystem;

instruction_counts executed_100_times(kind is, unsigned offset) {
  instruction_counts counts{offset, "instruction " + std::to_string(offset), is, 16};
  counts.executed = 100;
  counts.lanes = 1600;
  return counts;
}

class profile_report : public testing::Test {
 protected:
  profile_report() {
    given.kernel = "work";
    given.width = 16;
    counted.gpu = "a GPU";
    counted.occupied = {168, 168};
    counted.modelled = {100, 0, 900, 0, 1000, bound::dram};
    counted.instructions = {executed_100_times(kind::integer, 0),
                            executed_100_times(kind::global, 16),
                            executed_100_times(kind::local, 32)};
    global().bytes = 6400;
    global().lines = 100;
  }

  instruction_counts& global() { return counted.instructions[1]; }
  void record() { record_launch(records.folder(), given, counted, facts); }

  std::string table() {
    std::ostringstream text;
    records.write(text);
    return text.str();
  }
  /// All but its last sentence, which is on the bound.
  std::string advice() {
    record();
    const std::string all = table();
    const size_t start = all.find("work:\n") + 6;
    return all.substr(start, all.find("  In the model") - start);
  }
  nlohmann::json launches() {
    table();
    return nlohmann::json::parse(std::ifstream(outputs / "profile"));
  }

  detail::temporary_folder outputs;
  report records{outputs / "profile", outputs / "listing"};
  launch given;
  profile counted;
  kernel_facts facts{"skl"};
};

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST_F(profile_report, of_no_launch_is_an_empty_list) {
  EXPECT_EQ(launches(), nlohmann::json::array());
  EXPECT_HAS(table(), "no kernel was launched");
}

TEST_F(profile_report, leaves_uniform_instructions_out_of_the_lanes) {
  counted.instructions[0].uniform = true;
  global().lanes = 0;
  record();
  const nlohmann::json launch = launches().at(0);
  EXPECT_EQ(launch["instructions"], 300);
  EXPECT_EQ(launch["uniform_instructions"], 100);
  EXPECT_EQ(launch["lanes_active"], 0.5);
}

TEST_F(profile_report, loses_no_launch_of_any_thread_and_asks_for_lines_once) {
  int asked = 0;
  facts.with_lines = [&] { return ++asked, debug_data{"not an ELF file", {}}; };
  std::vector<std::future<void>> threads(4);
  for (auto& each : threads) {
    each = std::async(std::launch::async, [&] {
      for (int k = 0; k < 250; ++k) record();
    });
  }
  for (auto& each : threads) each.get();
  EXPECT_EQ(launches().size(), 1000);
  EXPECT_HAS(table(), " 1000        300000 ");
  EXPECT_EQ(asked, 1);
  EXPECT_HAS(*detail::read_file(outputs / "listing", 1 << 20), "no source lines");
}

TEST_F(profile_report, takes_no_room_for_the_instructions_of_a_further_launch) {
  for (unsigned k = 3; k < 10000; ++k)
    counted.instructions.push_back(executed_100_times(kind::move, 16 * k));
  const auto room_after_a_launch = [&] {
    record();
    std::uintmax_t bytes = 0;
    for (const auto& file : fs::directory_iterator(records.folder())) bytes += file.file_size();
    return bytes;
  };
  const std::uintmax_t first = room_after_a_launch();
  EXPECT_LT(room_after_a_launch() - first, 2000);
}

TEST_F(profile_report, has_ten_rows_and_sums_the_other_kernels) {
  for (int k = 1; k <= 30; ++k) {
    given.kernel = "k" + std::to_string(k);
    counted.modelled.total = 1000 * k;
    record();
  }
  const std::string printed = table();
  EXPECT_LT(printed.find("\nk30 "), printed.find("\nk21 "));
  EXPECT_EQ(printed.find("\nk20 "), std::string::npos);
  EXPECT_HAS(printed, "\n20 more ");
  EXPECT_HAS(printed, " 210.0\n");
}

TEST_F(profile_report, survives_a_process_that_was_killed_as_it_wrote) {
  record();
  std::ofstream(records.folder() / launches_file, std::ios::app) << "\n{\"kernel\":\"wo";
  record();
  EXPECT_EQ(launches().size(), 2);
}

TEST_F(profile_report, that_has_ended_takes_no_more_launches) {
  fs::path gone = report({}, outputs / "other").folder();
  record_launch(gone, given, counted, facts);
  EXPECT_FALSE(fs::exists(gone));
}

TEST_F(profile_report, refuses_at_once_a_file_that_it_cannot_write) {
  EXPECT_THROW(report(outputs / "absent/profile", {}), error);
  EXPECT_THROW(report({}, outputs.path()), error);
  EXPECT_THROW(report(outputs / "same", outputs / "./same"), error);
  EXPECT_THROW(report("/dev/full", {}).write(std::cerr), error);
}

TEST_F(profile_report, finds_no_fault_with_a_misaligned_access) {
  global().lines = 200;
  EXPECT_EQ(advice(), "");
}

TEST_F(profile_report, names_a_strided_access) {
  global().lines = 1600;
  EXPECT_HAS(advice(), "At offset 0x10 a message touches 16.0 cache lines, and uses 6% ");
}

TEST_F(profile_report, names_atomics_of_every_lane) {
  global().atomic = true;
  EXPECT_HAS(advice(), "At offset 0x10 lanes make 1600 global atomics");
}

TEST_F(profile_report, names_what_limits_threads_only_where_they_wait) {
  counted.occupied = {48, 168, occupancy_limit::local_memory, 32768};
  EXPECT_EQ(advice(), "");
  counted.modelled = {100, 0, 900, 0, 5000, bound::latency};
  EXPECT_HAS(advice(), "Only 48 of 168 threads are resident, since a work-group is given 32768 ");
}

}  // namespace
}  // namespace lanepack::simulator
