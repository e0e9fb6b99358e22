// Which ranges need a temporary, and outputs that lie in what a call reads.
#include <boost/compute/iterator/constant_iterator.hpp>
#include <boost/compute/svm.hpp>
#include <numeric>

#include "fixture.hpp"

namespace {

using compute::_1;
using ints = std::vector<int>;

TEST_F(Compute, CountsMoreItemsThanAnyBufferHolds) {
  if (lanepack::test::test_scope() == lanepack::test::scope::tiny)
    GTEST_SKIP() << "a simulator takes days over 2^33 items";
  const auto first = compute::make_counting_iterator<cl_ulong>(7);
  static_assert(sizeof(decltype(first)::difference_type) == 8);
  const std::ptrdiff_t size = std::ptrdiff_t{1} << 33;
  const cl_ulong least = 1007;  // A lambda holds its constants by reference.
  const auto is_large = _1 >= least;
  const lanepack::engine engine = compute::engine_for(queue);
  const std::uint64_t scratch = engine.statistics().scratch_bytes;
  const auto count = [&] {
    EXPECT_EQ(compute::count_if(first, first + size, is_large, queue), size - 1000);
  };
  EXPECT_EQ(allocations_of(count), 0);
  EXPECT_LT(engine.statistics().scratch_bytes, scratch + (1 << 24));
}

TEST_F(Compute, ComputedInputsTakeNoMemory) {
  const ints items = sample();
  const auto in = upload(items);
  const auto size = in.end() - in.begin();
  const auto triples = compute::make_zip_iterator(boost::make_tuple(
      compute::make_constant_iterator(2),
      compute::make_strided_iterator(compute::make_counting_iterator(0), 2),
      compute::make_permutation_iterator(in.begin(), compute::make_counting_iterator(0))));
  BOOST_COMPUTE_FUNCTION(bool, wanted, (boost::tuple<int, int, int> t),
                         { return t.v2 > t.v0 && t.v1 % 3 == 0; });
  size_t expected = 0;
  for (size_t i = 0; i < items.size(); i += 3) expected += items[i] > 2 ? 1 : 0;
  EXPECT_EQ(allocations_of([&] {
              EXPECT_EQ(compute::count_if(triples, triples + size, wanted, queue), expected);
            }),
            0);
}

TEST_F(Compute, TransformedBufferIsWrittenOverFromBehindWithNoTemporary) {
  ints items = sample();
  auto in = upload(items);
  const auto copy_negatives = [&](std::ptrdiff_t from, std::ptrdiff_t size, std::ptrdiff_t to) {
    ints kept;
    for (std::ptrdiff_t i = from; i < from + size; ++i) {
      if (3 - items[i] > 3) kept.push_back(3 - items[i]);
    }
    std::copy(kept.begin(), kept.end(), items.begin() + to);
    const int three = 3;
    const auto first = compute::make_transform_iterator(in.begin() + from, three - _1);
    const auto end = compute::copy_if(first, first + size, in.begin() + to, _1 > 3, queue);
    EXPECT_EQ(end - (in.begin() + to), kept.size());
    EXPECT_EQ(download(in.begin(), in.end()), items);
  };
  const auto most = in.end() - in.begin() - 8;
  EXPECT_EQ(allocations_of([&] { copy_negatives(4, most, 0); }), 0);
  EXPECT_EQ(allocations_of([&] { copy_negatives(4, most, 8); }), 1);
}

TEST_F(Compute, OutputMayLieInWhatAnIteratorReads) {
  const size_t skipped = queue.get_device().get_info<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const auto offset = static_cast<std::ptrdiff_t>(skipped / sizeof(int));
  ints items(offset + 8);
  std::iota(items.begin(), items.end(), 1);
  ints host = items;
  const auto copy_every_second = [&](const compute::buffer& from, std::ptrdiff_t start,
                                     const compute::buffer& to, std::ptrdiff_t target) {
    const auto first =
        compute::make_strided_iterator(compute::make_buffer_iterator<int>(from, start), 2);
    const auto result = compute::make_buffer_iterator<int>(to, target);
    return download(result, compute::copy_if(first, first + 3, result, _1 > 0, queue));
  };
  const int base = items[offset];
  const ints expected{base, base + 2, base + 4};

  auto in = upload(items);
  compute::buffer whole = in.get_buffer();
  const compute::buffer part = whole.create_subbuffer(CL_MEM_READ_WRITE, skipped, 8 * sizeof(int));
  const auto refill = [&] {
    queue.enqueue_write_buffer(whole, 0, items.size() * sizeof(int), items.data());
  };
  EXPECT_EQ(copy_every_second(whole, offset, whole, offset + 2), expected);
  refill();
  EXPECT_EQ(copy_every_second(whole, offset, part, 2), expected);
  refill();
  EXPECT_EQ(copy_every_second(part, 0, whole, offset + 2), expected);
  refill();
  EXPECT_EQ(allocations_of([&] { EXPECT_EQ(copy_every_second(part, 0, whole, 0), expected); }), 0);

  const auto over_host = [&] {
    return compute::buffer(queue.get_context(), host.size() * sizeof(int),
                           CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, host.data());
  };
  EXPECT_EQ(copy_every_second(over_host(), offset, over_host(), offset + 2), expected);
}

TEST_F(Compute, InPlaceAlgorithmsWriteThroughTheirIterator) {
  auto items = upload(ints{-1, 9, 2, 9, 2, 9, -3, 9, 4, 9});
  const auto first = compute::make_strided_iterator(items.begin(), 2);
  EXPECT_EQ(compute::stable_partition(first, first + 5, _1 > 0, queue) - first, 3);
  EXPECT_EQ(download(items.begin(), items.end()), (ints{2, 9, 2, 9, 4, 9, -1, 9, -3, 9}));
  EXPECT_EQ(compute::unique(first, first + 5, queue) - first, 4);
  EXPECT_EQ(download(items.begin(), items.end()), (ints{2, 9, 4, 9, -1, 9, -3, 9, -3, 9}));
  EXPECT_EQ(compute::remove_if(first, first + 4, _1 > 0, queue) - first, 2);
  EXPECT_EQ(download(items.begin(), items.end()), (ints{-1, 9, -3, 9, -1, 9, -3, 9, -3, 9}));
}

TEST_F(Compute, ScanMayWriteOverWhatItsIteratorCaptures) {
  auto table = upload(ints{1, 10, 100});
  BOOST_COMPUTE_CLOSURE(int, backwards, (int k), (table), { return table[2 - k]; });
  const auto first =
      compute::make_transform_iterator(compute::make_counting_iterator(0), backwards);
  EXPECT_EQ(
      download(table.begin(), compute::inclusive_scan(first, first + 3, table.begin(), queue)),
      (ints{100, 110, 111}));
}

TEST_F(Compute, SharedVirtualMemoryIsCopiedFirst) {
  cl_device_svm_capabilities capabilities = 0;
  clGetDeviceInfo(queue.get_device().id(), CL_DEVICE_SVM_CAPABILITIES, sizeof capabilities,
                  &capabilities, nullptr);
  if (capabilities == 0) GTEST_SKIP() << "the device has no shared virtual memory";
  try {
    compute::program::build_with_source("kernel void nothing() {}", queue.get_context(),
                                        "-cl-std=CL2.0");
  } catch (const compute::opencl_error&) {
    GTEST_SKIP() << "Boost.Compute reads it with OpenCL C 2.0, which the device lacks";
  }
  const ints items{3, -1, 4};
  auto shared = compute::svm_alloc<int>(queue.get_context(), items.size());
  queue.enqueue_svm_memcpy(shared.get(), items.data(), items.size() * sizeof(int));
  EXPECT_EQ(copied_if(shared, shared + 3, _1 > 0), (ints{3, 4}));

  auto map = upload(ints{2, 0, 1});
  compute::gather(map.begin(), map.end(), shared, map.begin(), queue);
  EXPECT_EQ(download(map.begin(), map.end()), (ints{4, 3, -1}));
  compute::svm_free(queue.get_context(), shared);
}

}  // namespace

TEST_F(Compute, BuffersOverSharedVirtualMemoryAreUsedAndTheirOverlapsSeen) {
  cl_device_svm_capabilities capabilities = 0;
  clGetDeviceInfo(queue.get_device().id(), CL_DEVICE_SVM_CAPABILITIES, sizeof capabilities,
                  &capabilities, nullptr);
  if (capabilities == 0 || lanepack::test::test_scope() == lanepack::test::scope::tiny)
    GTEST_SKIP() << "the device has no shared virtual memory";
  const ints items = sample();
  const size_t bytes = items.size() * sizeof(int);
  const auto shared = compute::svm_alloc<int>(queue.get_context(), items.size() + 1024);
  {
    const compute::buffer memory(queue.get_context(), bytes + 4096, CL_MEM_USE_HOST_PTR,
                                 shared.get());
    queue.enqueue_write_buffer(memory, 0, bytes, items.data());
    const auto first = compute::make_buffer_iterator<int>(memory);
    const ints positive = filtered(items, [](int x) { return x > 0; });
    EXPECT_EQ(copied_if(first, first + items.size(), _1 > 0), positive);

    const compute::buffer later =
        compute::buffer(memory).create_subbuffer(CL_MEM_READ_WRITE, 4096, bytes);
    EXPECT_THROW(lanepack::copy_if(compute::engine_for(queue), lanepack::span_of<int>(memory.get()),
                                   lanepack::span_of<int>(later.get()), "x > 0"),
                 lanepack::error);
    const auto out = compute::make_buffer_iterator<int>(later);
    EXPECT_EQ(download(out, compute::copy_if(first, first + items.size(), out, _1 > 0, queue)),
              positive);
    queue.finish();
  }
  compute::svm_free(queue.get_context(), shared);
}
