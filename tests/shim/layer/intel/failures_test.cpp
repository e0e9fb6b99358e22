// Launches that fail. These tests pass, and `lanepack run` must fail all the same.
#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

/// It writes to that address.
cl_int launch_at(const void* address, const std::vector<cl_event>& after = {},
                 cl_event* done = nullptr) {
  const buffer addresses = upload(std::vector{address});
  const auto kernel = kernel_in("faults.cl", "strays");
  set_argument(kernel, 0, addresses);
  return try_launch(kernel, 1, bench().queue, after, done);
}

TEST(failures, come_from_the_call_that_enqueues) {
  cl_uint untouched = 7;
  EXPECT_EQ(launch_at(&untouched), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(untouched, 7U);
  EXPECT_OK(clFinish(bench().queue));
}

TEST(failures, include_an_access_to_what_was_freed) {
  void* shared = clSVMAlloc(bench().context, CL_MEM_READ_WRITE, 64, 0);
  EXPECT_OK(launch_at(shared));
  clSVMFree(bench().context, shared);
  EXPECT_EQ(launch_at(shared), CL_OUT_OF_RESOURCES);
}

TEST(failures, that_had_to_wait_come_from_the_event_and_the_queue) {
  const auto gate = new_user_event();
  cl_event made = nullptr;
  EXPECT_OK(launch_at(nullptr, {gate}, &made));
  const handle done(made);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(status_of(done), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(clFinish(bench().queue), CL_OUT_OF_RESOURCES);
  EXPECT_OK(clFinish(bench().queue));
}

}  // namespace
}  // namespace lanepack::detail
