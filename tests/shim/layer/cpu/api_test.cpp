// What the host sees of a transformed program, and what it is refused.
#include <fstream>
#include <thread>

#include "shim/transform/fixture.hpp"

namespace lanepack::detail {
namespace {

using api = transformed;

cl_int try_launch(cl_kernel kernel, size_t range, size_t group) {
  return clEnqueueNDRangeKernel(bench().queue, kernel, 1, nullptr, &range,
                                group != 0 ? &group : nullptr, 0, nullptr, nullptr);
}

TEST_F(api, refusals_give_the_reason_and_the_line) {
  const std::string source = source_in("refused.cl");
  const std::map<std::string, std::string> reasons{
      {"RECURSION", "no recursion"},
      {"WIDTH", "requires subgroups of 4 lanes"},
      {"UNDEFINED", "'missing' is not defined"},
      {"ASSEMBLY", "assembly"},
      {"POINTERS", "an address in the value of 'pointers'"},
      {"GENERIC", "generic pointer"},
      {"SYNTAX", "'nothing'"}};
  for (const auto& [macro, reason] : reasons) {
    const std::string before = source.substr(0, source.find("#ifdef " + macro));
    const std::string log = refusal_of(source, "-cl-std=CL3.0 -D" + macro);
    EXPECT_HAS(
        log, "source:" + std::to_string(std::count(before.begin(), before.end(), '\n') + 2) + ":");
    EXPECT_HAS(log, reason);
  }
  const auto program = from_source(source);
  EXPECT_EQ(try_build(program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_HAS(build_text(program), "'-no-such-option'");
  EXPECT_EQ(try_build(program, "-cl-std=CL3.0"), CL_SUCCESS);
}

TEST_F(api, kernels_show_only_their_own_parameters) {
  const auto kernel = kernel_of(built(source_in("refused.cl"), "-cl-kernel-arg-info"));
  EXPECT_EQ(query<cl_uint>("", clGetKernelInfo, kernel.get(), CL_KERNEL_NUM_ARGS), 2U);
  EXPECT_EQ(query_text("", clGetKernelArgInfo, kernel.get(), 1, CL_KERNEL_ARG_NAME), "other");
  EXPECT_EQ(query_text("", clGetKernelArgInfo, kernel.get(), 1, CL_KERNEL_ARG_TYPE_NAME), "int*");
  EXPECT_EQ(
      query<cl_uint>("", clGetKernelArgInfo, kernel.get(), 1, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
      cl_uint{CL_KERNEL_ARG_ADDRESS_LOCAL});
  EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof(cl_mem), nullptr), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(try_launch(kernel, 1, 1), CL_INVALID_KERNEL_ARGS);
}

TEST_F(api, launches_keep_to_the_limits) {
  const description& device = bench().described;
  const auto kernel = kernel_of(built(source_in("refused.cl")));
  const buffer out = upload<cl_int>({0});
  set_argument(kernel, 0, out.get());
  check(clSetKernelArg(kernel, 1, device.local_bytes + 4, nullptr), "clSetKernelArg");
  EXPECT_EQ(try_launch(kernel, 1, 1), CL_OUT_OF_RESOURCES);
  check(clSetKernelArg(kernel, 1, 4, nullptr), "clSetKernelArg");
  EXPECT_EQ(try_launch(kernel, 10, 4), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel, 2 * device.max_work_group, 2 * device.max_work_group),
            CL_INVALID_WORK_ITEM_SIZE);
  for (const size_t range : {size_t{0}, size_t{1009}, 3 * device.max_work_group})
    EXPECT_EQ(try_launch(kernel, range, 0), CL_SUCCESS);
  EXPECT_EQ(try_launch(kernel, device.max_work_group, device.max_work_group), CL_SUCCESS);
  EXPECT_EQ(clFinish(bench().queue), CL_SUCCESS);
}

TEST_F(api, a_clone_has_the_local_memory_of_its_source_and_then_its_own) {
  const auto kernel = kernel_of(built(source_in("refused.cl")));
  const buffer out = upload<cl_int>({0});
  set_argument(kernel, 0, out.get());
  check(clSetKernelArg(kernel, 1, bench().described.local_bytes + 4, nullptr), "clSetKernelArg");
  const handle<cl_kernel> clone(create("clCloneKernel", clCloneKernel, kernel.get()));
  EXPECT_EQ(try_launch(clone, 1, 1), CL_OUT_OF_RESOURCES);
  check(clSetKernelArg(clone, 1, 4, nullptr), "clSetKernelArg");
  EXPECT_EQ(try_launch(clone, 1, 1), CL_SUCCESS);
  EXPECT_EQ(try_launch(kernel, 1, 1), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(clFinish(bench().queue), CL_SUCCESS);
}

TEST_F(api, threads_may_launch_one_kernel) {
  const auto kernel = kernel_of(built(source_in("orders.cl")), "arrivals");
  const buffer out = upload(std::vector<cl_uint>(101));
  set_argument(kernel, 0, out.get());
  const auto work = [&](size_t items) {
    for (int turn = 0; turn < 200; ++turn) ASSERT_EQ(try_launch(kernel, items, items), CL_SUCCESS);
  };
  std::thread other(work, 3);
  work(70);
  other.join();
  EXPECT_EQ(download<cl_uint>(out)[100], 200U * 73);
}

TEST_F(api, the_disk_cache_sees_a_changed_header) {
  const own_cache cache;
  const auto value_with = [&](cl_uint number) {
    std::ofstream(cache.folder / "number.h") << "#define VALUE " << number << '\n';
    return value_of(built("#include \"number.h\"\n" + text_of("width.cl"),
                          "-I\"" + cache.folder.string() + "\""));
  };
  for (const cl_uint number : {1, 2, 1}) EXPECT_EQ(value_with(number), number);
  EXPECT_EQ(cache.entries(), 2);
}

}  // namespace
}  // namespace lanepack::detail
