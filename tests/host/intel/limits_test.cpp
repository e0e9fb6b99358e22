// What long inputs ask of an Intel GPU: the work of each work-group, and the size of each buffer.
#include <list>
#include <map>

#include "host/intel/fixture.hpp"
#include "support/refusal.hpp"

namespace {

/// The work-groups of each launch, by its kernel's name.
std::map<std::string, std::vector<size_t>> launched;

}  // namespace

// This and the next stand in for the loader's. The driver would write every buffer to its log.
extern "C" cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel,
                                         cl_uint /*work_dim*/, const size_t* /*global_work_offset*/,
                                         const size_t* global_work_size,
                                         const size_t* local_work_size,
                                         cl_uint num_events_in_wait_list,
                                         const cl_event* event_wait_list, cl_event* event) {
  launched[lanepack::detail::query_text("clGetKernelInfo", clGetKernelInfo, kernel,
                                        CL_KERNEL_FUNCTION_NAME)]
      .push_back(*global_work_size / *local_work_size);
  return clEnqueueMarkerWithWaitList(command_queue, num_events_in_wait_list, event_wait_list,
                                     event);
}

extern "C" cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem /*buffer*/,
                                      const void* /*pattern*/, size_t /*pattern_size*/,
                                      size_t /*offset*/, size_t /*size*/,
                                      cl_uint num_events_in_wait_list,
                                      const cl_event* event_wait_list, cl_event* event) {
  return clEnqueueMarkerWithWaitList(command_queue, num_events_in_wait_list, event_wait_list,
                                     event);
}

namespace lanepack::detail {
namespace {

using test::refusal;

class intel_limits : public testing::Test {
 protected:
  static constexpr std::uint64_t size = 1 << 26;

  /// With few compute units, a few work-groups would fill the device.
  intel_limits() { on.detail_state().described.compute_units = 1; }

  /// Each launch of `kernel` since the last check shared out `items`, at most `most` to a group.
  static void expect_shared_out(const char* kernel, std::uint64_t items = size,
                                std::uint64_t most = 1 << 19) {
    EXPECT_FALSE(launched[kernel].empty()) << kernel;
    for (const size_t groups : launched[kernel]) EXPECT_LE(items / groups, most) << kernel;
    launched.erase(kernel);
  }

  span array_of(const type& item, std::uint64_t items = size) {
    return {held.emplace_back(on.allocate(items * item.size())), item};
  }

  const engine on = trusting_engine();
  std::list<buffer> held;
};

TEST_F(intel_limits, no_work_group_has_a_share_that_grows_with_the_input) {
  const type& item = type_of<cl_uint>();
  const span input = array_of(item), output = array_of(item), counts = output.first(256);
  const span offsets = span::generated(item, size + 1, "i");
  reduce(on, input, item);
  reduce(on, input, item, operation("b > 3 ? b : a"));
  arg_min(on, input);
  expect_shared_out("lpk_reduce");
  segmented_reduce(on, input, segments::by_offsets(offsets), output);
  expect_shared_out("lpk_segments");
  bincount(on, input, counts);
  expect_shared_out("lpk_histogram");
  launched.erase("lpk_add_rows");
  bincount(on, input.first(9), output);
  expect_shared_out("lpk_add_rows");
  sort(on, input, output);
  expect_shared_out("lpk_count_digits");
  segmented_sort(on, input, segments::by_offsets(offsets), output);
  for (const char* kernel : {"lpk_survey", "lpk_sort_windows", "lpk_merge"})
    expect_shared_out(kernel);
  kth_item(on, input, size / 2, counts, output.subspan(256));
  expect_shared_out("lpk_pick", size, 1 << 21);
}

TEST_F(intel_limits, weights_in_many_bins_are_shared_out) {
  constexpr std::uint64_t items = 4'000'000;
  launched.clear();
  bincount(on, array_of(type_of<cl_uint>(), items), array_of(type_of<float>(), 1'000'000),
           array_of(type_of<float>(), items));
  expect_shared_out("lpk_histogram", items, 1 << 12);
  expect_shared_out("lpk_by_key", items, 1 << 12);
}

TEST_F(intel_limits, scratch_fits_the_largest_buffer_or_is_refused_with_the_sizes) {
  const std::uint64_t largest = on.detail_state().described.max_allocation;
  const span output = array_of(type_of<cl_uchar>(), 1000);
  const auto repeat_bytes = [&](std::uint64_t items) {
    const span bytes = span::generated(type_of<cl_uchar>(), items, "0");
    return repeat(on, bytes, bytes, output);
  };
  // Each count takes 8 bytes, and the total 8 more.
  repeat_bytes(largest / 16);
  EXPECT_LT(on.statistics().scratch_bytes, largest / 16 * 9);
  repeat_bytes(largest / 8 - 1);
  EXPECT_REFUSED(repeat_bytes(largest / 8 + 1), "largest has " + std::to_string(largest));
}

}  // namespace
}  // namespace lanepack::detail
