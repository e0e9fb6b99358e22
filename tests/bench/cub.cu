// CUB's side of each task. Its scratch is allocated before the clock starts.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cub/cub.cuh>
#include <memory>
#include <stdexcept>

#if CUB_VERSION >= 300200
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_topk.cuh>
#endif

#include "task.hpp"

namespace lanepack::bench {
namespace {

/// The same test as lanepack's, in ours.cpp.
struct below {
  unsigned last;
  unsigned any_kept;
  template <class T>
  __host__ __device__ bool operator()(T x) const {
    return (static_cast<unsigned>(x) <= last) & any_kept;
  }
  __host__ __device__ bool operator()(uint4 x) const { return (*this)(x.x); }
};

struct add {
  __host__ __device__ uint4 operator()(uint4 a, uint4 b) const {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  }
  template <class T>
  __host__ __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

struct less {
  __host__ __device__ bool operator()(unsigned a, unsigned b) const { return a < b; }
};

struct same {
  __host__ __device__ unsigned operator()(unsigned x) const { return x; }
};

struct thrice_and_one {
  __host__ __device__ unsigned operator()(unsigned x) const { return 3 * x + 1; }
};

struct one_if {
  below keep;
  __host__ __device__ unsigned operator()(unsigned x) const { return keep(x); }
};

struct bit_of {
  const std::uint8_t* bytes;
  __host__ __device__ bool operator()(unsigned i) const { return bytes[i / 8] >> i % 8 & 1; }
};

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

/// `call` takes CUB's first two arguments.
template <class Call>
runner with_scratch(const task& t, const cuda_arrays& a, Call call) {
  size_t bytes = 0;
  check(call(nullptr, bytes));
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return [=, scratch = std::shared_ptr<void>(memory, cudaFree)]() mutable {
    check(call(scratch.get(), bytes));
    std::int64_t count = 0;
    check(t.read_count ? cudaMemcpy(&count, a.count, sizeof(count), cudaMemcpyDeviceToHost)
                       : cudaStreamSynchronize(nullptr));
  };
}

#define CUB_TASK(function, ...)                          \
  with_scratch(t, a, [=](void* scratch, size_t& bytes) { \
    return cub::function(scratch, bytes, __VA_ARGS__);   \
  })

template <class T>
runner select_if(const task& t, const cuda_arrays& a, below keep) {
  return CUB_TASK(DeviceSelect::If, static_cast<const T*>(a.input), static_cast<T*>(a.output),
                  a.count, static_cast<std::int64_t>(t.size()), keep);
}

}  // namespace

runner cub_runner(const task& t, const cuda_arrays& a) {
  const below keep{static_cast<unsigned>(t.threshold() - 1), t.percent != 0};
  const std::string& name = t.algorithm;
  if (name == "copy_if" || name == "unordered") {
    return t.item_bytes == 1   ? select_if<std::uint8_t>(t, a, keep)
           : t.item_bytes == 2 ? select_if<std::uint16_t>(t, a, keep)
           : t.item_bytes == 4 ? select_if<std::uint32_t>(t, a, keep)
           : t.item_bytes == 8 ? select_if<std::uint64_t>(t, a, keep)
                               : select_if<uint4>(t, a, keep);
  }

  const int n = static_cast<int>(t.size());
  const auto* in = static_cast<const unsigned*>(a.input);
  const auto* flags = static_cast<const std::uint8_t*>(a.flags);
  auto* out = static_cast<unsigned*>(a.output);
  auto* second = static_cast<unsigned*>(a.second);
  const unsigned* other = second + n;
  const auto* in_float = static_cast<const float*>(a.input);
  auto* out_float = static_cast<float*>(a.output);
  const thrust::counting_iterator<unsigned> index(0);

  const auto* numbers = static_cast<const int*>(a.flags);
  const auto number_count = static_cast<int>(a.flag_bytes / sizeof(int));

  if (t.is("sort_segments"))
    return CUB_TASK(DeviceSegmentedSort::SortKeys, in, out, n, number_count - 1, numbers,
                    numbers + 1);
  if (name == "sort_compared") return CUB_TASK(DeviceMergeSort::SortKeysCopy, in, out, n, less{});
  if (name == "sort_by_key") return CUB_TASK(DeviceRadixSort::SortPairs, in, out, other, second, n);
  if (name == "argsort") return {};
  if (t.sorts() && t.is("float"))
    return CUB_TASK(DeviceRadixSort::SortKeys, in_float, out_float, n);
  if (t.sorts() && t.item_bytes == 8) {
    return CUB_TASK(DeviceRadixSort::SortKeys, static_cast<const std::uint64_t*>(a.input),
                    static_cast<std::uint64_t*>(a.output), n);
  }
  if (t.sorts()) return CUB_TASK(DeviceRadixSort::SortKeys, in, out, n);
#if CUB_VERSION >= 300200
  if (name == "top_1000_floats") {
    namespace wish = cuda::execution;
    const auto any_order =
        wish::require(wish::determinism::not_guaranteed, wish::output_ordering::unsorted);
    return CUB_TASK(DeviceTopK::MaxPairs, in_float, out_float, index, second, n,
                    static_cast<int>(t.k()), any_order);
  }
#endif
  if (name == "flags") return CUB_TASK(DeviceSelect::Flagged, in, flags, out, a.count, n);
  if (name == "stencil") return CUB_TASK(DeviceSelect::FlaggedIf, other, in, out, a.count, n, keep);
  if (name == "indices") return CUB_TASK(DeviceSelect::FlaggedIf, index, in, out, a.count, n, keep);
  if (name == "partition") return CUB_TASK(DevicePartition::If, in, out, a.count, n, keep);
  if (name == "unique") return CUB_TASK(DeviceSelect::Unique, in, out, a.count, n);
  if (name == "unique_by_key")
    return CUB_TASK(DeviceSelect::UniqueByKey, in, other, out, second, a.count, n);
  if (name == "run_length_encode")
    return CUB_TASK(DeviceRunLengthEncode::Encode, in, out, second, a.count, n);
  if (name == "inclusive_scan") return CUB_TASK(DeviceScan::InclusiveSum, in, out, n);
  if (name == "inclusive_scan_float")
    return CUB_TASK(DeviceScan::InclusiveSum, in_float, out_float, n);
  if (name == "exclusive_scan") return CUB_TASK(DeviceScan::ExclusiveSum, in, out, n);
  if (name == "reduce" || name == "reduce_ordered") return CUB_TASK(DeviceReduce::Sum, in, out, n);
  if (name == "reduce_float") return CUB_TASK(DeviceReduce::Sum, in_float, out_float, n);
  if (name == "arg_min") return CUB_TASK(DeviceReduce::ArgMin, in, out, a.count, n);
  if (name == "arg_max_float")
    return CUB_TASK(DeviceReduce::ArgMax, in_float, out_float, a.count, n);
  if (name == "remove_if_in_place") return CUB_TASK(DeviceSelect::If, out, a.count, n, keep);
  if (name == "scan_in_place") return CUB_TASK(DeviceScan::InclusiveSum, out, n);
  if (name == "transform_if") {
    const auto written = thrust::make_transform_output_iterator(out, thrice_and_one{});
    return CUB_TASK(DeviceSelect::If, in, written, a.count, n, keep);
  }
  if (name == "count_if")
    return CUB_TASK(DeviceReduce::TransformReduce, in, a.count, n, add{}, one_if{keep}, 0U);
  if (name == "bitmask") {
    const auto bits = thrust::make_transform_iterator(index, bit_of{flags});
    return CUB_TASK(DeviceSelect::Flagged, in, bits, out, a.count, n);
  }
  if (name == "columns") {
    const auto from = thrust::make_zip_iterator(in, other);
    const auto to = thrust::make_zip_iterator(out, second);
    return CUB_TASK(DeviceSelect::Flagged, from, flags, to, a.count, n);
  }
  const auto* in_wide = static_cast<const uint4*>(a.input);
  auto* out_wide = static_cast<uint4*>(a.output);
  if (name == "scan_16_bytes")
    return CUB_TASK(DeviceScan::InclusiveScan, in_wide, out_wide, add{}, n);
  if (name == "reduce_16_bytes")
    return CUB_TASK(DeviceReduce::Reduce, in_wide, out_wide, n, add{}, uint4{});

  if (name == "reduce_by_key")
    return CUB_TASK(DeviceReduce::ReduceByKey, in, second, other, out, a.count, cuda::std::plus<>{},
                    n);
  if (name == "scan_by_key") return CUB_TASK(DeviceScan::InclusiveSumByKey, in, other, out, n);
  if (t.is("segmented_sum"))
    return CUB_TASK(DeviceSegmentedReduce::Sum, in, out, number_count - 1, numbers, numbers + 1);
#if CUB_VERSION >= 300200
  if (t.is("segmented_scan"))
    return CUB_TASK(DeviceSegmentedScan::InclusiveSegmentedSum, in, out, numbers, numbers + 1,
                    number_count - 1);
#endif
  if (t.is("take")) {
    const auto taken = thrust::make_permutation_iterator(in, numbers);
    return CUB_TASK(DeviceTransform::Transform, cuda::std::make_tuple(taken), out, number_count,
                    same{});
  }
  constexpr int edges = histogram_bins + 1;
  if (name == "bincount") {
    const auto* samples = static_cast<const std::uint8_t*>(a.input);
    return CUB_TASK(DeviceHistogram::HistogramEven, samples, out, edges, 0, edges - 1, n);
  }
  if (name == "histogram_float") {
    // CUB leaves out the items on the last edge, and NumPy does not, so none of the input is.
    return CUB_TASK(DeviceHistogram::HistogramEven, in_float, out, edges, 0.0F, 1.0F, n);
  }
  return {};
}

}  // namespace lanepack::bench
