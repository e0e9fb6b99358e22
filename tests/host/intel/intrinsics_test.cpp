// Intel's GPU compiler (IGC 1.0.12504) emits nothing for an intrinsic of LLVM's that it does not
// know, and gives no error. This reads what its last pass was given.
#include <list>
#include <regex>

#include "host/intel/fixture.hpp"
#include "host/tuning/fixture.hpp"
#include "support/algorithms.hpp"

namespace lanepack::detail {
namespace {

/// Those in the programs built since the last call, but for the ones that it is known to emit.
std::set<std::string> unknown_intrinsics() {
  // Each was seen to give the right result, in machine code executed on a CPU.
  const std::regex known(
      R"(genx\..*|lifetime\..*|(ctlz|ctpop)\.i(8|16|32)|(fabs|fma|sqrt|trunc)\.f32)");
  std::set<std::string> unknown;
  for (const std::string& line : take_dumped_lines()) {
    const size_t at = line.find("@llvm.");
    if (at == std::string::npos || line.find("call ") == std::string::npos) continue;
    const std::string name = line.substr(at + 6, line.find('(', at) - at - 6);
    if (!std::regex_match(name, known)) unknown.insert(name);
  }
  return unknown;
}

TEST(intel_intrinsics, a_dropped_one_is_seen) {
  build_subgroup_program(trusting_engine(), std::string(tuning_data().at("trailing_zeros.cl")));
  EXPECT_EQ(unknown_intrinsics(), std::set<std::string>{"cttz.i32"});
}

// A mask has all its bits only at width 32, which lets the optimiser find the most idioms.
TEST(intel_intrinsics, no_algorithm_has_one_that_is_dropped) {
  const engine on = trusting_engine();
  on.detail_state().described.pinnable_widths = {32};
  constexpr size_t size = 1 << 13;
  std::list<buffer> held;
  const auto array_of = [&](const type& item) {
    return span(held.emplace_back(on.allocate(size * item.size())), item);
  };
  const type& item = type_of<float>();
  const test::operands a{array_of(item),
                         array_of(item),
                         array_of(item),
                         array_of(item),
                         array_of(type_of<cl_uchar>()),
                         array_of(type_of<cl_ulong>())};
  for (const auto& [name, run] : test::every_algorithm()) {
    const size_t built = on.statistics().programs_built;
    EXPECT_EQ(run(on, a).variant().width, 32) << name;
    if (on.statistics().programs_built != built) {
      EXPECT_EQ(unknown_intrinsics(), std::set<std::string>()) << name;
    }
  }
  const operation sum = operation::plus().monotonic();
  inclusive_scan(on, a.input, a.output, sum);
  segmented_inclusive_scan(on, a.input, segments::of_length(5), a.output, sum);
  inclusive_scan_by_key(on, a.values, {a.input, a.output}, sum);
  EXPECT_EQ(unknown_intrinsics(), std::set<std::string>()) << "monotonic scans";
}

// It cannot legalise such integers, and lays such arrays out at addresses that it takes for
// aligned.
TEST(intel_intrinsics, odd_items_are_neither_odd_integers_nor_private_arrays) {
  const engine on = trusting_engine();
  const buffer memory = on.allocate(3 << 14);
  const std::regex odd(R"( i(24|40|48|56)\b| = alloca \[\d+ x i(8|16)\])");
  const std::vector<type> items{
      {"pixel", 3, "typedef struct { uchar first, g, b; } pixel;"},
      {"deep", 6, "typedef struct { ushort first, g, b; } deep;"},
      {"speck", 12, "typedef struct { uchar first, g, b, a; float x, y; } speck;"},
      {"seven", 7,
       "typedef struct __attribute__((packed)) { uchar first; ushort b; uint c; } seven;"}};
  for (const type& item : items) {
    const span input(memory, item, 0, 1000), output(memory, item, 1 << 14, 1000);
    copy_if(on, input, output, filter::flags(span(memory, type_of<cl_uchar>(), 2 << 14, 1000)));
    transform_if(on, input, output, "x", "x.first & 1");
    const operation last_odd("b.first & 1 ? b : a");
    inclusive_scan(on, input, output, last_odd);
    reduce(on, input, item, last_odd);
    const std::vector<std::string> lines = take_dumped_lines({"_optimized.ll"});
    const auto found = std::find_if(lines.begin(), lines.end(),
                                    [&](const auto& line) { return std::regex_search(line, odd); });
    EXPECT_TRUE(found == lines.end()) << item.name() << ": " << *found;
  }
}

}  // namespace
}  // namespace lanepack::detail
