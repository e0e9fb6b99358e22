// CUB's side of each task. Its scratch is allocated before the clock starts.
#include <thrust/iterator/counting_iterator.h>

#include <cub/cub.cuh>
#include <memory>
#include <stdexcept>

#include "task.hpp"

namespace lanepack::bench {
namespace {

/// The same test as lanepack's, in ours.cpp.
struct below {
  unsigned last;
  unsigned any_kept;
  template <class T>
  __device__ bool operator()(T x) const {
    return (static_cast<unsigned>(x) <= last) & any_kept;
  }
  __device__ bool operator()(uint4 x) const { return (*this)(x.x); }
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
  if (name == "copy_if") {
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
  return {};
}

}  // namespace lanepack::bench
