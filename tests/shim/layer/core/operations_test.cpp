// The Khronos functions against plain C++: from the layer, and from lanepack/khronos.h alone.
#include <bitset>
#include <functional>
#include <numeric>
#include <optional>
#include <random>

#include "device/quirks.hpp"
#include "shim/layer/fixture.hpp"

namespace lanepack::detail {
namespace {

using number = std::int64_t;

/// Every result travels as a long. Infinities saturate.
struct scalar {
  std::string name;
  bool integer;
  number least;
  number most;
  number (*wrap)(number);
};

template <class T>
scalar integer(const char* name) {
  return {name, true, std::numeric_limits<T>::min(), std::numeric_limits<T>::max(),
          [](number n) { return static_cast<number>(static_cast<T>(n)); }};
}

scalar floating(const char* name) {
  scalar type = integer<number>(name);
  type.integer = false;
  return type;
}

struct subgroup {
  number width;
  number id;
  number count;
  std::vector<number> values;
  std::vector<int> active;

  number size() const { return static_cast<number>(values.size()); }
  bool has(number lane) const { return lane >= 0 && lane < size() && active[lane] != 0; }
  std::optional<number> from(number lane) const {
    return has(lane) ? std::optional(values[lane]) : std::nullopt;
  }
  number first() const { return std::find(active.begin(), active.end(), 1) - active.begin(); }
  /// The mask of the lanes for which `holds` is true.
  number lanes(const std::function<bool(number)>& holds) const {
    number mask = 0;
    for (number k = 0; k < width; ++k) mask |= static_cast<number>(holds(k)) << k;
    return mask;
  }
  number ballot(bool wanted) const {
    return lanes([&](number k) { return has(k) && (values[k] > 1) == wanted; });
  }
};

struct operation {
  std::string name;
  bool by_some_lanes;
  std::function<std::optional<number>(const subgroup&, number lane)> expected;  // If defined.
};

struct fold {
  std::string name;
  number identity;
  std::function<number(number, number)> combine;
};

constexpr std::uint64_t word = 0x9A6C35D5;
constexpr std::uint64_t mask = word << 32 | word;

std::uint64_t mask_below(number lane) { return lane == 64 ? mask : mask % (1UL << lane); }

number bits_in(std::uint64_t bits) { return static_cast<number>(std::bitset<64>(bits).count()); }

/// In the order of operations.cl.
std::vector<operation> operations(const scalar& type) {
  std::vector<operation> all;
  bool by_some_lanes = false;
#define RESULT(name, expression)                         \
  all.push_back({name, by_some_lanes,                    \
                 [=]([[maybe_unused]] const subgroup& s, \
                     [[maybe_unused]] number i) -> std::optional<number> { return expression; }})
  const auto add_folds = [&](const fold& op) {
    const auto over = [op, type](const subgroup& s, number begin, number end) {
      number result = op.identity;
      for (number k = begin; k < end; ++k) {
        if (s.has(k)) result = type.wrap(op.combine(result, s.values[k]));
      }
      return result;
    };
    RESULT("reduce_" + op.name, over(s, 0, s.width));
    RESULT("scan_inclusive_" + op.name, over(s, 0, i + 1));
    RESULT("scan_exclusive_" + op.name, over(s, 0, i));
    if (by_some_lanes) RESULT("clustered_reduce_" + op.name, over(s, i / 4 * 4, i / 4 * 4 + 4));
  };
  const fold add{"add", 0, std::plus()};
  const fold least{"min", type.most, [](number a, number b) { return std::min(a, b); }};
  const fold most{"max", type.least, [](number a, number b) { return std::max(a, b); }};

  RESULT("size", s.size());
  RESULT("max_size", s.width);
  RESULT("num_sub_groups", s.count);
  RESULT("id", s.id);
  RESULT("local_id", i);
  RESULT("all", s.ballot(false) == 0);
  RESULT("any", s.ballot(true) != 0);
  RESULT("broadcast", s.values.back());
  RESULT("broadcast of a vector", s.values.front());
  for (const fold& op : {add, least, most}) add_folds(op);

  RESULT("eq_mask", s.lanes([i](number k) { return k == i; }));
  RESULT("ge_mask", s.lanes([i](number k) { return k >= i; }));
  RESULT("gt_mask", s.lanes([i](number k) { return k > i; }));
  RESULT("le_mask", s.lanes([i](number k) { return k <= i; }));
  RESULT("lt_mask", s.lanes([i](number k) { return k < i; }));
  RESULT("inverse_ballot", mask >> i & 1);
  RESULT("bit_extract", mask >> (s.width - 1) & 1);
  RESULT("bit_count", bits_in(mask_below(s.width)));
  RESULT("inclusive_scan", bits_in(mask_below(i + 1)));
  RESULT("exclusive_scan", bits_in(mask_below(i)));
  RESULT("find_lsb", __builtin_ctzl(mask));
  RESULT("find_msb", 63 - __builtin_clzl(mask_below(s.width)));

  by_some_lanes = true;
  RESULT("elect", i == s.first());
  RESULT("all", s.ballot(false) == 0);
  RESULT("any", s.ballot(true) != 0);
  RESULT("all_equal", s.lanes([&](number k) { return s.has(k) && s.from(k) != s.from(i); }) == 0);
  RESULT("ballot", s.ballot(true));
  RESULT("broadcast_first", s.from(s.first()));
  RESULT("broadcast", s.from(2 % s.width));
  RESULT("shuffle", s.from(i * 5 % s.width));
  RESULT("shuffle_xor", s.from(i ^ 3 % s.width));
  RESULT("shuffle_up", s.from(i - 2 % s.width));
  RESULT("shuffle_down", s.from(i + 3 % s.width));
  RESULT("rotate", s.from((i + 3 * s.width - 3) % s.width));
  RESULT("clustered_rotate", s.from(i / 4 * 4 + (i + 1) % 4));
  for (const fold& op : {add, fold{"mul", 1, std::multiplies()}, least, most}) add_folds(op);
  if (!type.integer) return all;
  add_folds({"and", type.wrap(-1), std::bit_and()});
  add_folds({"or", 0, std::bit_or()});
  add_folds({"xor", 0, std::bit_xor()});
  add_folds({"logical_and", 1, [](number a, number b) { return a != 0 && b > 1; }});
  add_folds({"logical_or", 0, [](number a, number b) { return a != 0 || b > 1; }});
  add_folds({"logical_xor", 0, [](number a, number b) { return (a != 0) != (b > 1); }});
#undef RESULT
  return all;
}

/// Where the standard names come from.
struct provider {
  number width;
  std::string header;
  std::string options;
  bool non_uniform = true;

  handle<cl_program> build(const char* file, const std::string& more = "") const {
    return built(header + text_of(file), options + " -Werror " + more);
  }
};

void check_operations(const provider& from, const scalar& type,
                      const std::vector<std::array<size_t, 2>>& shapes) {
  const std::vector<operation> all = operations(type);
  const auto kernel = kernel_of(
      from.build("operations.cl",
                 "-DT=" + type.name + " -DINTEGER=" + std::to_string(type.integer) + " -DRESULTS=" +
                     std::to_string(all.size()) + " -DMASK=" + std::to_string(word) + "u"),
      "operations");
  std::minstd_rand random;
  for (const auto& shape : shapes) {
    // Products of these are exact in every type. In the first work-group all lanes are active.
    constexpr std::array choices{-2, -1, 1, 2, 2, 2};
    constexpr size_t groups = 4;
    const auto size = static_cast<number>(shape[0] * shape[1]);
    std::vector<int> values(groups * size);
    std::vector<int> active(values.size());
    for (size_t k = 0; k < values.size(); ++k) {
      values[k] = choices.at(random() % choices.size());
      if (type.least == 0) values[k] = std::abs(values[k]);
      active[k] = !from.non_uniform || random() % (1 + k / size * 2) == 0;
    }
    const buffer out = upload(std::vector<number>(values.size() * all.size()));
    launch(kernel, shape, groups, {upload(values), upload(active), out});
    const auto results = download<number>(out);

    for (number item = 0; item < static_cast<number>(values.size()); ++item) {
      const number lane = item % size % from.width;
      const number begin = item - lane;
      const number end = std::min(begin + from.width, (item / size + 1) * size);
      const subgroup some{from.width,
                          item % size / from.width,
                          (size + from.width - 1) / from.width,
                          {values.begin() + begin, values.begin() + end},
                          {active.begin() + begin, active.begin() + end}};
      subgroup whole = some;
      whole.active.assign(end - begin, 1);
      for (size_t k = 0; k < all.size(); ++k) {
        const subgroup& callers = all[k].by_some_lanes ? some : whole;
        if (!callers.has(lane)) continue;
        const number actual = results[item * all.size() + k];
        ASSERT_EQ(actual, all[k].expected(callers, lane).value_or(actual))
            << all[k].name << " of " << type.name << ", work-group " << shape[0] << "x" << shape[1]
            << ", lane " << lane << " of " << testing::PrintToString(callers.values) << ", active "
            << testing::PrintToString(callers.active);
      }
    }
  }
}

void check_control_flow(const provider& from) {
  // Lanes with the same answer here make the call together. Those with 0 do not make it.
  using party = int (*)(cl_uint x);
  const party all = [](cl_uint) { return 1; };
  const party non_zero = [](cl_uint x) { return x != 0 ? 1 : 0; };
  const std::map<std::string, party> cases{
      {"in_a_branch", non_zero},
      {"in_both_arms", [](cl_uint x) { return x < 2 ? 1 : 2; }},
      {"after_a_return", non_zero},
      {"in_a_loop", non_zero},
      {"between_like_branches", all},
      {"after_a_loop", all},
      {"after_atomics", all},
      {"after_a_switch", all},
      {"in_a_work_queue", all},
      {"around_a_lock", all},
      {"after_a_flag", non_zero},
      {"after_polling", all},
      {"after_polling_in_two_ways", all},
      {"in_a_branch_after_polling", non_zero},
      {"after_atomics_in_a_branch", non_zero},
      {"after_atomics_in_a_helper", all},
      {"between_atomics", all},
      {"in_turns_by_subgroup", all}};
  const auto program = from.build("control_flow.cl");
  const size_t width = from.width;
  std::vector<cl_uint> xs(256);
  std::generate(xs.begin(), xs.end(),
                [random = std::minstd_rand()]() mutable { return random() % 4; });
  const bool may_wait = query<cl_bool>("", clGetDeviceInfo, bench().device,
                                       CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS) == CL_TRUE;
  for (const auto& [name, party_of] : cases) {
    if (name == "after_a_flag" && !may_wait) continue;  // One subgroup waits for another there.
    std::vector<cl_uint> partners(xs.size());
    std::vector<std::array<cl_uint, 4>> expected(xs.size());
    for (size_t item = 0; item < xs.size(); ++item) {
      auto& [ballot, sum, first, taken] = expected[item];
      bool seen = false;
      for (cl_uint lane = 0; lane < width && party_of(xs[item]) != 0; ++lane) {
        const cl_uint x = xs[item / width * width + lane];
        if (party_of(x) != party_of(xs[item])) continue;
        if (!seen) first = lane;
        if (!seen || lane < item % width) std::tie(partners[item], taken) = std::pair(lane, x);
        seen = true;
        if (lane < 32) ballot |= 1U << lane;
        sum += x;
      }
    }
    const buffer out = upload(decltype(expected)(xs.size()));
    launch(kernel_of(program, name.c_str()), {64, 1}, xs.size() / 64,
           {upload(xs), upload(partners), upload(std::vector<cl_uint>(xs.size())), out});
    EXPECT_EQ((download<std::array<cl_uint, 4>>(out)), expected) << name;
  }
}

class functions : public served {
 protected:
  const provider layer{default_width()};
};

TEST_F(functions, agree_with_the_reference) {
  std::vector<scalar> types{integer<cl_char>("char")};
  std::vector<std::array<size_t, 2>> shapes{{10, 7}};
  if (test::test_scope() != test::scope::tiny) types.push_back(floating("float"));
  if (layer.width > 1 || test::test_scope() == test::scope::full) {
    types.insert(types.end(),
                 {integer<cl_int>("int"), integer<cl_uint>("uint"), integer<cl_long>("long"),
                  integer<cl_ushort>("ushort"), floating("double")});
    shapes.insert(shapes.end(), {{64, 1}, {3, 1}, {200, 1}, {8, 4}});
  }
  for (const scalar& type : types) check_operations(layer, type, shapes);
}

TEST_F(functions, see_the_lanes_that_call_them) { check_control_flow(layer); }

TEST_F(functions, let_some_subgroups_meet_at_a_barrier) {
  std::vector<cl_uint> items(200);
  std::iota(items.begin(), items.end(), 0);
  std::vector<cl_uint> expected = items;
  for (number first = layer.width; first < 200; first += 2 * layer.width)
    std::reverse(expected.begin() + first,
                 expected.begin() + std::min<number>(first + layer.width, 200));
  const bool newer = bench().described.version.rfind("OpenCL 3", 0) == 0;
  for (const char* language : {"-cl-std=CL1.1", newer ? "-cl-std=CL3.0" : "-cl-std=CL1.2"}) {
    const buffer out = upload(items);
    launch(kernel_of(layer.build("barrier.cl", language), "reverse"), {200, 1}, 1, {out});
    EXPECT_EQ(download<cl_uint>(out), expected) << language;
  }
}

std::string khronos_header() {
  return expand_includes("lanepack/khronos.h", shim_headers().at("lanepack/khronos.h"));
}

TEST(khronos_header, gives_the_hardware_back_ends_the_standard_names) {
  const description& device = bench().described;
  if (is_served()) GTEST_SKIP() << "the header is tested on the driver itself, without the layer";
  // CPU runtimes are slow to compile wide subgroups.
  std::vector<target> targets;
  for (const target& chosen : candidate_targets(device)) {
    if (chosen.backend != "emulated" && chosen.width <= (device.kind == "gpu" ? 32 : 8))
      targets.push_back(chosen);
  }
  if (targets.empty()) GTEST_SKIP() << "the device has no hardware subgroups";
  if (device.kind != "gpu" && test::test_scope() != test::scope::full) targets.resize(1);
  for (const target& chosen : targets) {
    if (needs_whole_uniform_subgroups(device, chosen))
      GTEST_SKIP() << "this driver's subgroups fail in a branch, and the kernel has one";
    SCOPED_TRACE(to_string(chosen));
    check_operations({chosen.width, khronos_header(), author_options(device, chosen),
                      has_non_uniform(device, chosen)},
                     integer<cl_short>("short"), {{70, 1}});
  }
}

TEST(khronos_header, refuses_the_emulation) {
  const std::string log = refusal_of(khronos_header(), "-DLP_BACKEND=LP_BACKEND_EMULATED");
  EXPECT_NE(log.find("needs hardware subgroups"), std::string::npos) << log;
}

}  // namespace
}  // namespace lanepack::detail
