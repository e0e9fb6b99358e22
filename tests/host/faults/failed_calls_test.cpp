// Fails each OpenCL call in turn: the error names it, the next try works, and nothing leaks.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "call/engine_state.hpp"
#include "device/quirks.hpp"
#include "host/faults/exercises.hpp"
#include "host/faults/layer.hpp"
#include "support/targets.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

using tally = std::map<std::string, int>;
using attempt = std::function<void()>;

/// `prepare` makes what an attempt starts from, and returns the attempt, which checks its result.
/// A failure may pass unreported only in the `harmless` calls, and only that many times.
void fail_each_call(const std::function<attempt()>& prepare, tally harmless = {}) {
  for (size_t passing = 0; !testing::Test::HasFailure(); ++passing) {
    const attempt run = prepare();
    std::string message;
    layer::fail_after(passing);
    try {
      run();
    } catch (const error& failure) {
      message = failure.what();
    }
    const std::string failed = layer::stop_failing();
    if (failed.empty()) {
      EXPECT_EQ(message, "");
      EXPECT_GT(passing, 0U);
      return;
    }

    SCOPED_TRACE("call " + std::to_string(passing) + ", " + failed);
    if (!message.empty() || harmless[failed]-- == 0) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, failed, message);
      EXPECT_PRED_FORMAT2(testing::IsSubstring, "CL_OUT_OF_HOST_MEMORY", message);
    }
    EXPECT_NO_THROW(run());
  }
}

/// For an attempt that leaves nothing behind, or that can start from what the last one left.
void fail_each_call_of(const attempt& run, tally harmless = {}) {
  fail_each_call([&] { return run; }, std::move(harmless));
}

class failed_calls : public testing::Test {
 protected:
  void SetUp() override {
    setenv("OPENCL_LAYERS", LANEPACK_FAULT_LAYER, 1);
    device = find_device();
    ASSERT_TRUE(layer::is_loaded()) << "this ICD loader ignores OPENCL_LAYERS; use ocl-icd 2.3";
    // Only now, since a driver that had not started would move its own cache too.
    setenv("XDG_CACHE_HOME", cache.c_str(), 1);
    unsetenv("LANEPACK_CACHE");
  }
  void TearDown() override {
    empty_the_cache();
    EXPECT_EQ(layer::references(), tally());
  }

  void empty_the_cache() const { std::filesystem::remove_all(cache); }

  /// Runs algorithm `kind` with a new bound each time, so that an old output cannot pass.
  void run(exercise& slot, const call& on, size_t kind) {
    ++turn;
    slot.start(on, kind, turn % 100, size - 100, turn * 0x9e3779b9U);
    EXPECT_TRUE(slot.is_right());
  }

  attempt first_call(const engine& shared, const random_items& items) {
    const engine fresh(shared.queue());
    return [this, fresh, slot = exercise(fresh, items)]() mutable { run(slot, fresh, 0); };
  }

  static constexpr size_t size = 3000;
  const std::filesystem::path cache =
      std::filesystem::absolute("cache-" + std::to_string(getpid()));
  cl_device_id device = nullptr;
  cl_uint turn = 0;
};

TEST_F(failed_calls, the_layer_sees_a_leak) {
  const engine e(device);
  const int before = layer::references()["clCreateBuffer"];
  const buffer held = e.allocate(1);
  clRetainMemObject(held);
  EXPECT_EQ(layer::references()["clCreateBuffer"], before + 2);
  clReleaseMemObject(held);
}

TEST_F(failed_calls, finding_a_device) {
  const std::vector<cl_device_id> all = devices();
  if (all.size() > 1) GTEST_SKIP() << "a platform that fails gives way to another by design";
  fail_each_call_of([&] { EXPECT_EQ(find_device(), device); });
}

TEST_F(failed_calls, making_and_releasing_an_engine) {
  // A destructor has nobody to tell.
  fail_each_call_of([&] { EXPECT_EQ(engine(device).device(), device); },
                    {{"clEnqueueUnmapMemObject", 1}, {"clFinish", 1}});
}

TEST_F(failed_calls, moving_items) {
  const engine e(device);
  fail_each_call_of([&] {
    const buffer items = e.upload(iota(3));
    const int last = 7;
    e.write(span_of<int>(items).subspan(2), &last);
    EXPECT_EQ(e.download<int>(span_of<int>(items)), (std::vector{0, 1, 7}));
  });
}

TEST_F(failed_calls, lending_host_memory) {
  const engine e(device);
  // Memory that the driver refuses is copied, and the destructor waits with nobody to tell.
  fail_each_call_of(
      [&] {
        std::vector<int> items = iota(4);
        const auto lent = host_array::in_place(e, items);
        e.write(lent.items().first(2), odd_below(4).data());
        lent.collect();
        EXPECT_EQ(items, (std::vector{1, 3, 2, 3}));
      },
      {{"clCreateBuffer", 1}, {"clFinish", 1}});
}

TEST_F(failed_calls, staging_a_copy_on_several_threads) {
  const engine shared(device);
  fail_each_call([&]() -> attempt {
    const engine fresh(shared.queue());
    fresh.detail_state().described.shares_memory = false;
    fresh.detail_state().transfers->chunk_bytes = 1024;
    fresh.detail_state().transfers->most_threads = 3;
    return [this, fresh] {
      std::vector<int> items = iota(size);
      items.back() = static_cast<int>(++turn);
      EXPECT_EQ(fresh.download<int>(span_of<int>(fresh.upload(items))), items);
    };
  });
}

TEST_F(failed_calls, a_first_call_that_stores_its_program) {
  const engine shared(device);
  const random_items items(shared, size);
  // A program that cannot be stored costs the next process some time, and nothing else.
  fail_each_call(
      [&] {
        empty_the_cache();
        const bool waits = detail::compiles_to_give_a_binary(shared.detail_state().described);
        for (size_t build = 1; waits && build < detail::program_cache::builds_for_a_binary; ++build)
          first_call(shared, items)();
        return first_call(shared, items);
      },
      {{"clGetProgramInfo", 5}});
}

TEST_F(failed_calls, a_first_call_with_a_warm_cache) {
  const engine shared(device);
  const random_items items(shared, size);
  for (int run = 0; run < 2; ++run) first_call(shared, items)();
  // A program that cannot be loaded is built again.
  fail_each_call([&] { return first_call(shared, items); },
                 {{"clCreateProgramWithBinary", 1}, {"clBuildProgram", 1}});
}

TEST_F(failed_calls, later_calls_of_every_algorithm) {
  const engine e(device);
  e.detail_state().programs.uses_disk = false;
  const random_items items(e, size);
  exercise slot(e, items);
  const auto queue = new_queue(e);
  for (size_t kind = 0; kind < exercise::kinds(); ++kind) {
    SCOPED_TRACE("algorithm " + std::to_string(kind));
    run(slot, call(e, queue), kind);
    fail_each_call_of([&] { run(slot, call(e, queue), kind); });
  }
}

TEST_F(failed_calls, probing_and_building_an_authors_kernel) {
  const engine shared = for_programs(engine(device));
  const std::string options = find_program_target(shared).options;
  fail_each_call([&]() -> attempt {
    empty_the_cache();
    return [&, fresh = engine(shared.queue(), shared.forced())] {
      const subgroup_program built = build_subgroup_program(fresh, "kernel void nothing() {}");
      EXPECT_EQ(built.options, options);
      EXPECT_NE(built.kernel("nothing").get(), nullptr);
    };
  });
}

}  // namespace
}  // namespace lanepack::test
