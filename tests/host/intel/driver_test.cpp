// Intel's GPU driver takes lanepack's queries, programs, buffers and launches.
#include <cstdlib>

#include "device/architecture.hpp"
#include "host/intel/fixture.hpp"
#include "host/tuning/records.hpp"
#include "lanepack/kernel.hpp"
#include "support/algorithms.hpp"
#include "support/scope.hpp"

namespace lanepack::detail {
namespace {

const engine& gpu() {
  static const auto* const shared = new engine(trusting_engine());
  return *shared;
}
const description& device() { return gpu().detail_state().described; }

/// Host memory that starts on a page.
class pages {
 public:
  explicit pages(size_t count)
      : first_(static_cast<char*>(std::aligned_alloc(size, count * size)), std::free) {}
  char* at(size_t byte) const { return first_.get() + byte; }
  static constexpr size_t size = host_array::alignment;

 private:
  std::unique_ptr<char, void (*)(void*)> first_;
};

TEST(intel_gpu, reports_what_the_tests_have_on_record) {
  const std::string family = environment("ProductFamilyOverride");
  nlohmann::json stored = records().value(family, nlohmann::json::object());
  stored.erase("source");
  EXPECT_EQ(record_of(device()), stored);

  const intel_generation& generation = *lineage_of(device()).intel;
  const description offline = describe_offline(family, generation.ip_version / 100, 0);
  EXPECT_EQ(offline.max_work_group, device().max_work_group);
  EXPECT_EQ(offline.max_subgroups, device().max_subgroups);
  EXPECT_EQ(offline.local_bytes, device().local_bytes);
}

TEST(intel_gpu, every_algorithm_builds_in_registers_and_enqueues_on_host_arrays) {
  constexpr size_t size = pages::size;
  const std::vector<const char*> items{"uchar", "short", "float", "long", "half"};
  const pages memory(6UL * 8);
  const auto algorithms = test::every_algorithm();
  for (size_t k = 0; k < algorithms.size() * items.size(); ++k) {
    const auto& [name, run] = algorithms[k / items.size()];
    const type item(items[k % items.size()]);
    // The first algorithm takes every type. The others take one each, by family.
    const size_t turn = k / items.size() + k % items.size() + (device().fp64 ? 2 : 0);
    if (test::test_scope() != test::scope::full && k >= items.size() && turn % items.size() != 0)
      continue;
    SCOPED_TRACE(name + " of " + item.name());

    const engine on = trusting_engine();
    const auto input = [&](size_t n, const type& of) {
      return host_array::input(on, memory.at(8 * size * n), of, size);
    };
    const auto output = [&](size_t n, const type& of) {
      return host_array::in_place(on, memory.at(8 * size * n), of, size);
    };
    const std::array lent{input(0, item),
                          input(1, item),
                          output(2, item),
                          output(3, item),
                          input(4, type_of<cl_uchar>()),
                          output(5, type_of<cl_ulong>())};
    const pending done = run(on, {lent[0], lent[1], lent[2], lent[3], lent[4], lent[5]});
    // With no kernel run, a check of offsets or indices has no answer, so only the queue is waited
    // for.
    lent[2].collect();
    for (const host_array& each : lent) EXPECT_EQ(each.is_shared(), device().shares_memory);
    EXPECT_EQ(done.variant().backend, "khr_ballot");
    EXPECT_EQ(on.detail_state().programs.spill_bytes(), 0) << to_string(done.variant());
  }
}

TEST(intel_gpu, monotonic_scans_build_in_registers) {
  const engine on = trusting_engine();
  const buffer memory = on.allocate(4096);
  const span floats(memory, type_of<float>(), 0, 100);
  const span others(memory, device().fp64 ? type_of<double>() : type_of<half>(), 1024, 100);
  const operation sum = operation::plus().monotonic();
  inclusive_scan(on, others, others, sum).wait();
  segmented_inclusive_scan(on, floats, segments::of_length(5), floats, sum).wait();
  inclusive_scan_by_key(on, floats, {others, others}, sum).wait();
  EXPECT_EQ(on.detail_state().programs.spill_bytes(), 0);
}

TEST(intel_gpu, host_arrays_may_share_a_page_or_overlap) {
  const pages memory(4);
  const type& item = type_of<cl_uint>();
  const std::vector<std::pair<size_t, size_t>> ranges{
      {0, 100}, {200, 100}, {100, 100}, {0, 1024}, {16, 16}, {1000, 100}, {0, 4096}, {1024, 1040}};
  for (const auto& [first, size] : ranges) {
    for (const auto& [other_first, other_size] : ranges) {
      const auto input = host_array::input(gpu(), memory.at(4 * first), item, size);
      const auto table = host_array::input(gpu(), memory.at(4 * other_first), item, other_size);
      count_if(gpu(), input, expression("x > t[0]").with("t", table.items())).wait();
      EXPECT_TRUE(input.is_shared());
      const bool apart = (first + size + 15) / 16 <= other_first / 16 ||
                         (other_first + other_size + 15) / 16 <= first / 16;
      EXPECT_EQ(table.is_shared(), apart) << first << " and " << other_first;
    }
    for (const auto& [other_first, other_size] : ranges) {
      const auto input = host_array::input(gpu(), memory.at(4 * first), item, size);
      const auto output = host_array::output(gpu(), memory.at(4 * other_first), item, other_size);
      copy_if(gpu(), input, output, "x > 3").wait();
      output.collect();
    }
  }
}

TEST(intel_gpu, doubles_build_or_are_refused_by_name) {
  const buffer memory = gpu().allocate(1024);
  const span items(memory, type_of<int>(), 0, 10);
  const span doubles(memory, type_of<double>(), 512, 10);
  count_if(gpu(), items, expression("x > t || w[x] > 1").with("t", 4.5).with("w", doubles)).wait();
  transform_if(gpu(), items, doubles, "x", "x > 3").wait();
  const type record("record", 8, "typedef struct { double weight; } record;");
  count_if(gpu(), items, expression("x * t > 1").with("t", 4.5)).wait();
  count_if(gpu(), span(memory, record), "x.weight / 3 > 1").wait();
  reduce(gpu(), doubles, 0.0).wait();
}

TEST(intel_gpu, spills_and_private_memory_are_seen) {
  const auto facts = [](const char* file, const char* options) {
    const subgroup_program built =
        build_subgroup_program(gpu(), std::string(tuning_data().at(file)), options, 32);
    return inspect(loader_api(), built.program, gpu().device(), device(), {built.backend, 32});
  };
  EXPECT_EQ(facts("hungry.cl", "-DHELD=2").spill_bytes, 0);
  EXPECT_GT(facts("hungry.cl", "-DHELD=40").spill_bytes, 0);
  EXPECT_GT(facts("private_array.cl", "").spill_bytes, 0);
}

TEST(intel_gpu, variant_for_tells_of_a_fallback) {
  // As a tuning file might ask.
  const variant hungry{"khr_ballot", 32, 32, 4, 8};
  const std::vector<tuning_entry> tuned{
      {device().name, device().driver, {}, {}, "select", 4, {}, hungry}};
  std::string folder = std::filesystem::temp_directory_path() / "lanepack-test-XXXXXX";
  const std::string file = mkdtemp(folder.data()) + std::string("/tuning.json");
  replace_file(file, merge_tuning(empty_tuning(), tuned), false);
  setenv("LANEPACK_TUNING_FILE", file.c_str(), 1);
  const engine on = trusting_engine();
  std::filesystem::remove_all(folder);

  const buffer input = on.allocate(4096), output = on.allocate(4096);
  const variant told = on.variant_for(type_of<cl_uint>(), 1024);
  const pending done = copy_if(on, span_of<cl_uint>(input), span_of<cl_uint>(output), "x & 1");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "spilled", told.reason);
  EXPECT_EQ(to_string(told), to_string(done.variant()));
}

}  // namespace
}  // namespace lanepack::detail
