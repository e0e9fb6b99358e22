// Buffers keep their contents through every command.
#include <malloc.h>

#include "shim/layer/intel/fixture.hpp"

namespace lanepack::detail {
namespace {

buffer new_buffer(cl_mem_flags flags, size_t size, void* host = nullptr) {
  return buffer(create("buffer", clCreateBuffer, bench().context, flags, size, host));
}

cl_uint* map_words(cl_mem memory, cl_map_flags flags, size_t first, size_t count) {
  return static_cast<cl_uint*>(create("map", clEnqueueMapBuffer, bench().queue, memory, CL_TRUE,
                                      flags, 4 * first, 4 * count, 0, nullptr, nullptr));
}

cl_int unmap(cl_mem memory, void* mapped) {
  return clEnqueueUnmapMemObject(bench().queue, memory, mapped, 0, nullptr, nullptr);
}

TEST(buffers, start_as_a_pattern) {
  for (const size_t size : {10, 3'000'001})
    EXPECT_EQ(download<cl_uint>(new_buffer(0, 4 * size)), words(size, 0xA5A5A5A5));
}

TEST(buffers, are_written_filled_copied_and_migrated) {
  cl_command_queue queue = bench().queue;
  const buffer a = upload(counting(12));
  const buffer b = upload(words(12));
  const words two{70, 71};
  EXPECT_OK(clEnqueueWriteBuffer(queue, a, CL_FALSE, 4, 8, two.data(), 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueFillBuffer(queue, a, two.data(), 8, 16, 24, 0, nullptr, nullptr));
  EXPECT_OK(clEnqueueCopyBuffer(queue, a, b, 0, 4, 44, 0, nullptr, nullptr));
  cl_mem moved = b;
  EXPECT_OK(clEnqueueMigrateMemObjects(queue, 1, &moved, CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr,
                                       nullptr));
  EXPECT_EQ(download<cl_uint>(b), (words{0, 0, 70, 71, 3, 70, 71, 70, 71, 70, 71, 10}));
}

TEST(buffers, move_boxes) {
  using sizes = std::array<size_t, 3>;
  cl_command_queue queue = bench().queue;
  const sizes region{8, 2, 2}, zero{}, inner{4, 1, 1};
  const buffer cube = upload(counting(64));
  const words corner{21, 22, 25, 26, 37, 38, 41, 42};
  words read(8);
  EXPECT_OK(clEnqueueReadBufferRect(queue, cube, CL_TRUE, inner.data(), zero.data(), region.data(),
                                    16, 64, 0, 0, read.data(), 0, nullptr, nullptr));
  EXPECT_EQ(read, corner);

  const buffer packed = upload(words(8));
  EXPECT_OK(clEnqueueCopyBufferRect(queue, cube, packed, inner.data(), zero.data(), region.data(),
                                    16, 64, 0, 0, 0, nullptr, nullptr));
  EXPECT_EQ(download<cl_uint>(packed), corner);

  const buffer blank = upload(words(64));
  EXPECT_OK(clEnqueueWriteBufferRect(queue, blank, CL_TRUE, inner.data(), zero.data(),
                                     region.data(), 16, 64, 0, 0, corner.data(), 0, nullptr,
                                     nullptr));
  words expected(64);
  for (const cl_uint each : corner) expected[each] = each;
  EXPECT_EQ(download<cl_uint>(blank), expected);
  EXPECT_EQ(clEnqueueCopyBufferRect(queue, cube, packed, zero.data(), inner.data(), region.data(),
                                    0, 0, 0, 0, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
}

TEST(buffers, are_mapped) {
  for (const cl_mem_flags flags : {0, CL_MEM_ALLOC_HOST_PTR}) {
    words first = counting(40);
    const buffer memory = new_buffer(flags | CL_MEM_COPY_HOST_PTR, 160, first.data());
    add_to(memory, 100);
    cl_uint* mapped = map_words(memory, CL_MAP_READ | CL_MAP_WRITE, 3, 2);
    EXPECT_EQ(words(mapped, mapped + 2), (words{103, 104}));
    EXPECT_EQ(query<cl_uint>("count", clGetMemObjectInfo, memory, CL_MEM_MAP_COUNT), 1U);
    mapped[1] = 7;
    EXPECT_OK(unmap(memory, mapped));
    EXPECT_EQ(unmap(memory, mapped), CL_INVALID_VALUE);
    EXPECT_EQ(download<cl_uint>(memory)[4], 7U);
    EXPECT_EQ(first, counting(40));
  }
}

TEST(buffers, use_host_memory_at_any_alignment) {
  for (const size_t skew : {0, 1}) {
    alignas(4096) std::array<cl_uint, 1025> host{};
    const buffer memory = new_buffer(CL_MEM_USE_HOST_PTR, 4096, &host[skew]);
    add_to(memory, 5);
    cl_uint* mapped = map_words(memory, CL_MAP_WRITE, 10, 1014);
    EXPECT_EQ(mapped, &host[skew + 10]);
    EXPECT_EQ(words(mapped, mapped + 1014), words(1014, 5));
    mapped[0] = 50;
    EXPECT_OK(unmap(memory, mapped));
    add_to(memory, 1);
    words expected(1024, 6);
    expected[10] = 51;
    EXPECT_EQ(download<cl_uint>(memory), expected);
    EXPECT_EQ(host[skew == 0 ? 1024 : 0], 0U);
  }
}

TEST(buffers, share_memory_with_their_parts_which_outlive_them) {
  buffer whole = upload(counting(96));
  const cl_buffer_region region{128, 128};
  const buffer part(
      create("part", clCreateSubBuffer, whole.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  add_to(part, 1000);
  words expected = counting(96);
  std::iota(&expected[32], &expected[64], 1032);
  EXPECT_EQ(download<cl_uint>(whole), expected);
  whole = {};
  cl_uint* mapped = map_words(part, CL_MAP_READ, 1, 1);
  EXPECT_EQ(*mapped, 1033U);
  EXPECT_OK(unmap(part, mapped));
}

TEST(buffers, take_properties) {
  words first = counting(4);
  const std::array<cl_mem_properties, 1> none{};
  const buffer memory(create("buffer", clCreateBufferWithProperties, bench().context, none.data(),
                             CL_MEM_COPY_HOST_PTR, 16, first.data()));
  add_to(memory, 1);
  EXPECT_EQ(download<cl_uint>(memory), counting(4, 1));
}

TEST(buffers, may_be_null) {
  const buffer out = upload(words{9});
  const auto kernel = kernel_in("memory.cl", "is_null");
  launch(kernel, {1, 1}, 1, {out, nullptr});
  EXPECT_EQ(download<cl_uint>(out), words{1});
  launch(kernel, {1, 1}, 1, {out, out});
  EXPECT_EQ(download<cl_uint>(out), words{0});
}

TEST(buffers, refuse_what_the_driver_does_and_stay_as_they_were) {
  cl_command_queue queue = bench().queue;
  words items = counting(8);
  const buffer memory = upload(items);
  const buffer hidden = new_buffer(CL_MEM_HOST_NO_ACCESS, 32);
  EXPECT_EQ(clEnqueueReadBuffer(queue, hidden, CL_TRUE, 0, 32, items.data(), 0, nullptr, nullptr),
            CL_INVALID_OPERATION);
  EXPECT_EQ(clEnqueueWriteBuffer(queue, memory, CL_TRUE, 8, 32, items.data(), 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueFillBuffer(queue, memory, items.data(), 3, 0, 6, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(try_launch(kernel_in("memory.cl", "add"), 8), CL_INVALID_KERNEL_ARGS);
  EXPECT_EQ(items, counting(8));
  EXPECT_EQ(download<cl_uint>(memory), items);
}

TEST(buffers, and_all_else_are_freed) {
  const auto held_after = [](int rounds) {
    for (int k = 0; k < rounds; ++k) {
      const auto queue = another_queue();
      const auto gate = new_user_event();
      const buffer memory = upload(words(64));
      add_to(memory, 1, queue, {gate});
      clSetUserEventStatus(gate, CL_COMPLETE);
      unmap(memory, map_words(memory, CL_MAP_READ, 0, 1));
    }
    return mallinfo2().uordblks;
  };
  const size_t before = held_after(2000);
  EXPECT_LT(held_after(4000), before + 4000UL * 40);
}

}  // namespace
}  // namespace lanepack::detail
