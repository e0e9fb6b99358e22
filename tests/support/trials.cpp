#include "support/trials.hpp"

#include <array>
#include <map>

#include "device/quirks.hpp"
#include "support/targets.hpp"

namespace lanepack::test {
namespace {

/// Counts the checks of a test on from the test's place in the program, which no filter changes.
size_t next_turn() {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  static std::map<const testing::TestInfo*, size_t> turns;
  const bool is_first = turns.empty();
  for (int suite = 0; is_first && suite < all.total_test_suite_count(); ++suite) {
    for (int test = 0; test < all.GetTestSuite(suite)->total_test_count(); ++test)
      turns.emplace(all.GetTestSuite(suite)->GetTestInfo(test), turns.size());
  }
  return turns.at(all.current_test_info())++;
}

/// The variants on subgroups, less the default.
std::vector<variant> other_variants() {
  const variant usual = default_engine().variant_for(type_of<cl_uint>(), 1);
  std::vector<variant> others;
  for (const variant& each : all_variants()) {
    if (each.backend != "vector" && (each.backend != usual.backend || each.width != usual.width))
      others.push_back(each);
  }
  return others;
}

/// CI gives each of its slower runtimes another third of what is not the default.
bool is_in_third(size_t turn) {
  const std::string third = detail::environment("LANEPACK_TEST_THIRD");
  return third.empty() || third == std::to_string(turn % 3);
}

/// Sets the engine's limits for one trial, by its seed.
void hinder(detail::launch_limits& limits, unsigned seed, size_t tile) {
  limits = {};
  if (seed % 3 == 1)
    limits.withheld = std::array{0x55555555U, 0x00f0810dU, 0xfffffffeU, ~0U}[seed / 3 % 4];
  if (seed % 4 == 2) limits.items = 2 * tile;
  if (seed % 2 == 0) limits.staged_bytes = 1;
  if (seed % 5 == 0) limits.epochs = 2;
  limits.sorts_few = seed % 3 == 2;
}

std::vector<size_t> lengths_around(const variant& ran) {
  const size_t tile = size_t{ran.work_group} * ran.rows * ran.run;
  if (test_scope() == scope::tiny) return {2 * tile + 5, 3 * tile + 1, 1};
  std::vector<size_t> lengths{4 * tile + 3,
                              5 * tile,
                              1,
                              3 * tile - 1,
                              2,
                              2 * tile + 1,
                              tile,
                              0,
                              31,
                              7 * tile + 9,
                              33,
                              tile - 1,
                              9 * tile + 2,
                              6 * tile + 77};
  // Past two look-back windows; twice, so that one of them has no tile withheld.
  lengths.insert(lengths.end(), 2, std::min<size_t>((2 * ran.window + 9) * tile + 11, 3'000'001));
  const size_t growth = test_scope() == scope::full ? 4 : 1;
  for (size_t size = 3; size < 3 * tile; size += size / growth + 2) lengths.push_back(size);
  return lengths;
}

}  // namespace

const engine& default_engine() {
  static const engine* const shared = new engine;
  return *shared;
}

engine engine_with(const variant& forced) { return engine(default_engine().queue(), forced); }

std::vector<variant> all_variants() {
  std::vector<variant> all;
  for (const detail::target& each :
       expected_of(default_engine(), default_engine().detail_state().variants.candidates()))
    all.push_back({each.backend, each.width});
  return in_scope(all);
}

handle<cl_command_queue> new_queue(const engine& e, cl_command_queue_properties properties) {
  return handle<cl_command_queue>(
      clCreateCommandQueue(e.context(), e.device(), properties, nullptr));
}

trial::trial(engine owner, size_t size, unsigned seed)
    : owner_(std::move(owner)),
      seed_(seed),
      random_(seed),
      size_(size),
      bound_(size),
      in_place_(draw() % 3 == 0),
      keeps_(size),
      on_(owner_) {
  const std::uint64_t percent = std::array{50, 50, 50, 0, 1, 99, 100}[draw() % 7];
  const size_t stretch = draw() % 3 == 0 ? 1 + draw() % (size / 2 + 1) : 1;
  for (size_t k = 0; k < size; ++k)
    keeps_[k] = k % stretch == 0 ? draw() % 100 < percent : keeps_[k - 1];
  if (draw() % 4 == 0) {
    bound_ += 1 + draw() % (size + 100);
    length_ = owner_.upload(std::vector<std::uint64_t>{size});
    on_ = on_.length_from(span_of<std::uint64_t>(length_));
  }
}

std::string trial::description() const {
  const auto& limits = owner_.detail_state().limits;
  return (testing::Message() << "seed " << seed_ << ", " << size_ << " items of at most " << bound_
                             << (in_place_ ? ", in place" : "") << ", launches of " << limits.items
                             << ", withheld 0x" << std::hex << limits.withheld)
      .GetString();
}

void trial::check_variant(const pending& started) {
  started.wait();
  const variant& forced = owner_.detail_state().variants.forced();
  const variant& ran = started.variant();
  EXPECT_TRUE(forced.backend.empty() || forced.backend == ran.backend) << to_string(ran);
  EXPECT_TRUE(forced.width == 0 || forced.width == ran.width) << to_string(ran);
  EXPECT_TRUE(forced.work_group == 0 || forced.work_group == ran.work_group) << to_string(ran);
  last_variant_ = ran;
}

void check_on(const engine& owner, const property& holds) {
  auto& limits = owner.detail_state().limits;
  trial empty(owner, 0, 0);
  holds(empty);
  const std::optional<variant> ran = empty.last_variant();
  ASSERT_TRUE(ran) << "a property passes its call to trial::ran";
  SCOPED_TRACE(to_string(*ran));

  std::vector<size_t> lengths = lengths_around(*ran);
  // A GPU takes another shape for long inputs, unless the items are too large to leave it a choice.
  // No rule for one that a CPU poses as, or simulates, does.
  const detail::description& device = owner.detail_state().described;
  if (device.kind == "gpu" && !detail::is_transformed(device) && !detail::is_simulated(device) &&
      ran->rows * ran->run > 1 && test_scope() != scope::tiny)
    lengths.insert(lengths.end(), 3, 2'600'003);
  unsigned seed = 0;
  for (const size_t size : lengths) {
    if (testing::Test::HasFailure()) break;
    hinder(limits, ++seed, size_t{ran->work_group} * ran->rows * ran->run);
    if (size > 1'000'000)
      limits = {1 << 20, limits.tiles, 1 << 20, limits.epochs, limits.withheld & 0x01000102};
    if (size > 1'000'000 && seed % 2 == 1) limits.items = size;
    trial next(owner, size, seed);
    SCOPED_TRACE(next.description());
    holds(next);
  }
  limits = {};
}

void check_every_variant(const property& holds) {
  const variant usual = default_engine().variant_for(type_of<cl_uint>(), 1);
  size_t turn = next_turn();
  for (const variant& each : all_variants()) {
    const bool is_usual = each.backend == usual.backend && each.width == usual.width;
    if (is_usual || is_in_third(turn++)) check_on(engine_with(each), holds);
  }
}

void check_sampled(const property& holds) {
  if (test_scope() == scope::full) return check_every_variant(holds);
  check_on(default_engine(), holds);
  const std::vector<variant> others = other_variants();
  const size_t turn = next_turn();
  const size_t pick = turn % others.size();
  // A variant moves to another third each time it comes round.
  if (is_in_third(pick + turn / others.size())) check_on(engine_with(others[pick]), holds);
}

}  // namespace lanepack::test
