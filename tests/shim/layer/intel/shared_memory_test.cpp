// Shared virtual memory.
#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

template <class T>
std::shared_ptr<T> shared_items(size_t count) {
  return {static_cast<T*>(clSVMAlloc(bench().context, CL_MEM_READ_WRITE, count * sizeof(T), 0)),
          [](T* items) { clSVMFree(bench().context, items); }};
}

template <class T>
std::vector<T> copy_of(const T* shared, size_t count) {
  std::vector<T> items(count);
  EXPECT_OK(clEnqueueSVMMemcpy(bench().queue, CL_TRUE, items.data(), shared, count * sizeof(T), 0,
                               nullptr, nullptr));
  return items;
}

TEST(shared_memory, is_filled_copied_and_passed_from_any_byte) {
  using bytes = std::vector<cl_uchar>;
  cl_command_queue queue = bench().queue;
  const auto memory = shared_items<cl_uchar>(8);
  EXPECT_EQ(copy_of(memory.get(), 8), bytes(8, 0xA5));
  const bytes two{1, 2};
  EXPECT_OK(clEnqueueSVMMemFill(queue, memory.get(), two.data(), 2, 8, 0, nullptr, nullptr));
  EXPECT_OK(
      clEnqueueSVMMemcpy(queue, CL_FALSE, memory.get() + 5, two.data(), 2, 0, nullptr, nullptr));
  const void* moved = memory.get();
  EXPECT_OK(clEnqueueSVMMigrateMem(queue, 1, &moved, nullptr, 0, 0, nullptr, nullptr));
  const auto kernel = kernel_in("memory.cl", "add_bytes");
  EXPECT_OK(clSetKernelArgSVMPointer(kernel, 0, memory.get() + 3));
  set_argument(kernel, 1, 10);
  EXPECT_OK(try_launch(kernel, 4));
  EXPECT_EQ(copy_of(memory.get(), 8), (bytes{1, 2, 1, 12, 11, 11, 12, 2}));
}

TEST(shared_memory, holds_pointers_to_more_of_it) {
  struct link {
    link* next;
    cl_ulong value;
  };
  cl_command_queue queue = bench().queue;
  const std::array links{shared_items<link>(1), shared_items<link>(1), shared_items<link>(1)};
  for (size_t k = 0; k < links.size(); ++k) {
    link* each = links[k].get();
    EXPECT_OK(
        clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, each, sizeof(link), 0, nullptr, nullptr));
    *each = {k == 2 ? nullptr : links[k + 1].get(), cl_ulong{1} << 20 * k};
    EXPECT_OK(clEnqueueSVMUnmap(queue, each, 0, nullptr, nullptr));
  }
  const auto kernel = kernel_in("memory.cl", "walk");
  const std::array reached{links[1].get(), links[2].get()};
  EXPECT_OK(
      clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(reached), reached.data()));
  const buffer sum = upload<cl_ulong>({0});
  EXPECT_OK(clSetKernelArgSVMPointer(kernel, 0, links[0].get()));
  set_argument(kernel, 1, sum);
  EXPECT_OK(try_launch(kernel, 1));
  EXPECT_EQ(download<cl_ulong>(sum)[0], 0x10000100001U);
}

TEST(shared_memory, may_lie_under_a_buffer) {
  const auto memory = shared_items<cl_uint>(3);
  const buffer over(
      create("buffer", clCreateBuffer, bench().context, CL_MEM_USE_HOST_PTR, 12, memory.get()));
  add_to(over, 0x100 - 0xA5A5A5A5);
  EXPECT_EQ(copy_of(memory.get(), 3), words(3, 0x100));
  EXPECT_EQ(query<void*>("host", clGetMemObjectInfo, over.get(), CL_MEM_HOST_PTR), memory.get());
  EXPECT_TRUE(query<cl_bool>("shared", clGetMemObjectInfo, over.get(), CL_MEM_USES_SVM_POINTER));
  void* mapped = create("map", clEnqueueMapBuffer, bench().queue, over.get(), CL_TRUE, CL_MAP_WRITE,
                        4, 8, 0, nullptr, nullptr);
  EXPECT_EQ(mapped, memory.get() + 1);
  EXPECT_OK(clEnqueueUnmapMemObject(bench().queue, over, mapped, 0, nullptr, nullptr));
}

TEST(shared_memory, is_freed_in_its_turn) {
  void* memory = clSVMAlloc(bench().context, CL_MEM_READ_WRITE, 64, 0);
  const auto gate = new_user_event();
  cl_event after = gate;
  void* freed = nullptr;
  const auto own_free = [](cl_command_queue, cl_uint, void** pointers, void* noted) {
    clSVMFree(bench().context, *static_cast<void**>(noted) = pointers[0]);
  };
  EXPECT_OK(clEnqueueSVMFree(bench().queue, 1, &memory, own_free, static_cast<void*>(&freed), 1,
                             &after, nullptr));
  EXPECT_EQ(freed, nullptr);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(freed, memory);
}

}  // namespace
}  // namespace lanepack::detail
