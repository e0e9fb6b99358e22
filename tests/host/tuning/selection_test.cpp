// Choosing variants for described devices that are not here.
#include "device/architecture.hpp"
#include "host/tuning/records.hpp"
#include "support/refusal.hpp"
#include "tune/task.hpp"
#include "variant/chooser.hpp"

namespace lanepack::detail {
namespace {

using test::refusal;

constexpr std::uint64_t many = 1 << 28;

/// A recorded device. Its probes pass, but for a `broken` back end and a width it does not have.
struct recorded {
  explicit recorded(const std::string& key)
      : device(recorded_device(key)),
        compiler_width(records().at(key).value("compiler_width", 0U)) {}

  chooser choices() const {
    const auto probe = [this](const target& tried) {
      return probe_result{
          tried.backend != broken &&
          (!uses_built_ins(tried) || compiler_width == 0 || compiler_width == tried.width)};
    };
    return {device, forced, probe, tuned, table};
  }
  plan choice(const task& timed = {}, std::uint64_t items = many) const {
    return choices().plan_for(timed.work(items));
  }
  std::string name() const { return to_string(choice()); }
  std::string source(const task& timed = {}, std::uint64_t items = many) const {
    return choice(timed, items).source;
  }

  description device;
  unsigned compiler_width = 0;
  std::string broken;
  variant forced;
  std::vector<tuning_entry> tuned;
  std::vector<tuning_entry> table = built_in_table();
};

TEST(selection, recorded_devices_get_their_generation_and_variant) {
  const std::map<std::string, std::pair<std::string, std::string>> expected{
      {"haswell", {"Gen7.5", "intel/16, tile 128 x 3 x 4"}},
      {"haswell_bare", {"Gen7.5", "emulated/32, tile 128 x 3 x 4"}},
      {"bdw", {"Gen8", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"skl", {"Gen9", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"skylake_2019", {"Gen9", "intel/16, tile 128 x 3 x 4"}},
      {"icllp", {"Gen11", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"tgllp", {"Gen12", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"dg1", {"Gen12", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"arc", {"Xe-HPG", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"meteor_lake", {"Xe-LPG", "khr_ballot/16, tile 128 x 3 x 4"}},
      {"lunar_lake", {"Xe2", "khr_ballot/16, tile 128 x 7 x 4"}},
      {"amd", {"wave32", "amdgcn/32, tile 256 x 4 x 4"}},
      {"nvidia", {"sm_90", "ptx/32, tile 128 x 20 x 4"}},
      {"mali", {"", "khr_ballot/16, tile 128 x 4 x 4"}},
      {"adreno", {"", "khr/64, tile 128 x 4 x 4"}},
      {"adreno_2_0", {"", "khr/64, tile 128 x 4 x 4"}},
      {"apple", {"", "emulated/32, tile 256 x 2 x 8"}}};
  ASSERT_EQ(records().size(), expected.size() + 2);  // Clover and clvk are refused.
  for (const auto& [key, wanted] : expected) {
    const recorded it(key);
    EXPECT_EQ(std::pair(lineage_of(it.device).architecture, it.name()), wanted) << key;
  }
}

TEST(selection, a_discrete_gpu_is_preferred_to_an_integrated_one_with_more_compute_units) {
  description integrated = recorded_device("tgllp");
  description discrete = recorded_device("nvidia");
  discrete.compute_units = 20;
  EXPECT_TRUE(is_preferred(discrete, integrated));
  EXPECT_FALSE(is_preferred(integrated, discrete));
  EXPECT_TRUE(is_preferred(recorded_device("dg1"), integrated));
  EXPECT_TRUE(is_preferred(integrated, recorded_device("skl")));
  discrete.kind = "cpu";
  EXPECT_TRUE(is_preferred(integrated, discrete));
}

TEST(selection, a_gpu_that_cannot_build_the_algorithms_is_no_default_and_says_why) {
  description cpu;
  cpu.kind = "cpu";
  const std::map<std::string, std::string> causes{{"clover", "it has OpenCL 1.1"},
                                                  {"clvk", "CLVK_PHYSICAL_ADDRESSING=1"}};
  for (const auto& [key, cause] : causes) {
    recorded it(key);
    EXPECT_TRUE(is_preferred(cpu, it.device)) << key;
    EXPECT_REFUSED(it.choice(), cause);
  }
  recorded physical("clvk");
  physical.device.address_bits = 64;
  EXPECT_TRUE(is_preferred(physical.device, cpu));
  EXPECT_EQ(physical.choice().backend, "khr_ballot");
}

TEST(selection, intel_generations_are_known_by_name_alone) {
  description device = recorded("haswell_bare").device;
  for (const auto& [name, generation] :
       std::map<std::string, std::string>{{"Intel(R) Iris(TM) Pro Graphics 5200", "Gen7.5"},
                                          {"Intel(R) HD Graphics 5300", "Gen8"},
                                          {"Intel(R) Iris(TM) Graphics 6100", "Gen8"},
                                          {"Intel(R) HD Graphics 530", "Gen9"},
                                          {"Intel(R) UHD Graphics 620", "Gen9"},
                                          {"Intel(R) UHD Graphics 770", "Gen12"},
                                          {"Intel(R) Arc(TM) 140V GPU", "Xe2"},
                                          {"Intel(R) Graphics", ""}}) {
    device.name = name;
    EXPECT_EQ(lineage_of(device).architecture, generation) << name;
  }
}

TEST(selection, every_plan_has_whole_subgroups_and_fits_its_device) {
  for (const auto& [key, record] : records().get<std::map<std::string, nlohmann::json>>()) {
    recorded it(key);
    if (!why_no_algorithm_builds(it.device).empty()) continue;
    const intel_generation* intel = lineage_of(it.device).intel;
    for (const variant& each : it.choices().passing()) {
      it.forced = each;
      chooser forced = it.choices();
      for (const task& timed :
           {task{"select", 1}, {"select", 4}, {"select", 16}, {"scan", 8}, {"reduce", 2}}) {
        const plan p = forced.plan_for(timed.work(many));
        SCOPED_TRACE(key + ": " + timed.algorithm + " on " + to_string(p));
        EXPECT_EQ(p.work_group % p.width, 0);
        EXPECT_LE(p.work_group, it.device.max_work_group);
        EXPECT_LT(p.tile() * timed.work(many).staged_bytes, it.device.local_bytes);
        if (intel == nullptr || p.backend == "emulated") continue;
        EXPECT_LE(timed.item_bytes * p.width * p.rows * p.run, intel->register_bytes / 4);
      }
    }
  }
}

TEST(selection, xe2_has_no_simd8_whatever_its_driver_says) {
  recorded it("lunar_lake");
  it.device.pinnable_widths.insert(8);
  it.forced.width = 8;
  EXPECT_EQ(it.choice().backend, "emulated");
  it.forced.backend = "intel";
  EXPECT_THROW(it.choice(), error);
}

TEST(selection, the_tuning_file_comes_first_for_its_own_device_driver_and_calls) {
  recorded it("skl");
  it.tuned = parse_tuning(tuning_data().at("version1.json"));
  it.device.name = it.tuned.at(0).device;
  EXPECT_EQ(it.name(), "intel/8, tile 32 x 12 x 2");
  EXPECT_EQ(it.choice().window, 16);
  EXPECT_EQ(it.source(), "tuning file");
  EXPECT_EQ(it.source({"scan"}), "table");
  EXPECT_EQ(it.source({"select", 8}), "table");
  EXPECT_EQ(it.source({}, 1000), "table");
  it.device.driver = "23.05";
  EXPECT_EQ(it.source(), "table");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "reasoned and not measured", it.choice().reason);
}

TEST(selection, an_entry_that_cannot_be_used_gives_way) {
  recorded it("skl");
  it.tuned = parse_tuning(tuning_data().at("version1.json"));
  it.device.name = it.tuned.at(0).device;
  it.broken = "intel";
  EXPECT_EQ(it.name(), "khr_ballot/16, tile 128 x 3 x 4");
  it.broken = {};
  it.forced.width = 32;
  EXPECT_EQ(it.name(), "khr_ballot/32, tile 256 x 1 x 4");
  it.forced = {};
  it.tuned[0].best = {"intel", 8, 65536, 65536, 65536, 65536};
  EXPECT_LT(it.choice().tile() * 4, it.device.local_bytes);
}

TEST(selection, the_table_is_searched_by_device_then_architecture_then_vendor) {
  recorded it("skl");
  const auto entry = [](const std::string& device, const char* architecture, unsigned width) {
    return tuning_entry{device, {}, architecture, "Intel", {}, 0, {}, {"khr", width}, "measured"};
  };
  it.table = {entry("another", "Gen12", 8), entry("another", "Gen9", 16),
              entry(it.device.name, "Gen9", 32)};
  for (; !it.table.empty(); it.table.pop_back())
    EXPECT_EQ(it.choice().width, it.table.back().best.width);
  EXPECT_EQ(it.source(), "rule");
}

TEST(selection, every_built_in_entry_is_measured_or_says_why) {
  for (const tuning_entry& entry : built_in_table()) {
    EXPECT_TRUE(entry.origin == "measured" ? entry.milliseconds > 0 && !entry.device.empty()
                                           : entry.origin == "reasoned" && !entry.why.empty());
  }
}

TEST(selection, an_array_of_too_few_large_tiles_counts_as_short) {
  recorded it("nvidia");
  it.device.compute_units = 1000;
  EXPECT_EQ(it.choice({}, 4'000'000).tile(), it.choice({}, 1).tile());
  EXPECT_GT(it.choice({}, many).tile(), it.choice({}, 1).tile());
}

std::string settled(const recorded& it, const std::function<kernel_facts(const plan&)>& build) {
  return to_string(it.choices().settle(task{}.work(many), build));
}

TEST(selection, a_kernel_that_spills_gives_way_to_fewer_rows_and_then_fewer_lanes) {
  recorded it("skl");
  const auto over = [](unsigned bytes) {
    return [=](const plan& p) {
      return kernel_facts{true, 256, std::max(p.width * p.rows * p.run * 4, bytes) - bytes};
    };
  };
  EXPECT_EQ(settled(it, over(512)), "khr_ballot/16, tile 128 x 1 x 4");
  EXPECT_EQ(settled(it, over(128)), "khr_ballot/8, tile 128 x 1 x 4");
  EXPECT_EQ(settled(it, over(0)), "khr_ballot/8, tile 128 x 1 x 4");  // The least bad.
  EXPECT_EQ(settled(recorded("lunar_lake"), over(128)), "khr_ballot/16, tile 128 x 1 x 4");
  it.forced.rows = 8;
  EXPECT_EQ(settled(it, over(512)), "khr_ballot/16, tile 128 x 8 x 4");
}

TEST(selection, a_kernel_of_another_width_or_a_smaller_work_group_gives_way) {
  recorded it("mali");
  const auto loses_width = [](const plan& p) { return kernel_facts{p.backend == "emulated"}; };
  EXPECT_EQ(settled(it, loses_width), "emulated/16, tile 256 x 2 x 8");
  EXPECT_EQ(settled(it,
                    [](const plan&) {
                      return kernel_facts{true, 48};
                    }),
            "khr_ballot/16, tile 32 x 4 x 4");
  EXPECT_THROW(settled(it, [](const plan&) { return kernel_facts{true, 8}; }), error);
  it.forced.backend = "khr";
  EXPECT_THROW(settled(it, loses_width), error);
}

TEST(selection, spills_and_work_group_limits_are_asked_of_the_driver) {
  cl_icd_dispatch api{};
  api.clCreateKernelsInProgram = [](cl_program, cl_uint, cl_kernel*, cl_uint* count) {
    if (count != nullptr) *count = 1;
    return CL_SUCCESS;
  };
  api.clGetKernelWorkGroupInfo = [](cl_kernel, cl_device_id, cl_kernel_work_group_info key, size_t,
                                    void* answer, size_t*) {
    *static_cast<cl_ulong*>(answer) = key == CL_KERNEL_SPILL_MEM_SIZE_INTEL ? 96
                                      : key == CL_KERNEL_PRIVATE_MEM_SIZE   ? 128
                                                                            : 448;
    return CL_SUCCESS;
  };
  api.clReleaseKernel = [](cl_kernel) { return CL_SUCCESS; };
  const kernel_facts facts = inspect(api, nullptr, nullptr, recorded("arc").device, {"intel", 8});
  EXPECT_EQ(facts.spill_bytes, 128);
  EXPECT_EQ(facts.max_work_group, 448);
  EXPECT_FALSE(facts.suit(64));
}

}  // namespace
}  // namespace lanepack::detail
