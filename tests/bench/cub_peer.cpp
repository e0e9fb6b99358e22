// Gives CUB a copy of the problem in CUDA's memory.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <memory>

#include "problem.hpp"

namespace lanepack::bench {
namespace {

using cuda_memory = std::unique_ptr<void, cudaError_t (*)(void*)>;

/// As long as `like`, and filled with `bytes` over and over.
cuda_memory mirror(cl_mem like, const pattern& bytes) {
  const std::uint64_t size = span_of<cl_uchar>(like).size();
  void* memory = nullptr;
  if (size == 0) return {memory, cudaFree};
  if (cudaMalloc(&memory, size) != cudaSuccess) throw error("cudaMalloc failed");
  cudaMemcpy(memory, bytes.data(), bytes.size(), cudaMemcpyHostToDevice);
  for (std::uint64_t filled = bytes.size(); filled < size; filled *= 2) {
    cudaMemcpy(static_cast<char*>(memory) + filled, memory, std::min(filled, size - filled),
               cudaMemcpyDeviceToDevice);
  }
  return {memory, cudaFree};
}

}  // namespace

contender cub(const problem& p) {
  if (is_cpu(p) || p.contents.empty()) return {};
  static std::string contents;
  static auto& held = *new std::vector<cuda_memory>;
  if (contents != p.contents) {
    contents = p.contents;
    held.clear();
    held.push_back(mirror(p.input, p.input_pattern));
    held.push_back(mirror(p.flags, p.flag_pattern));
    held.push_back(mirror(p.output, p.input_pattern));
    held.push_back(mirror(p.second, p.input_pattern));
    held.push_back(mirror(p.count, pattern(sizeof(std::int64_t))));
  }
  auto* count = static_cast<std::int64_t*>(held[4].get());
  void* input = held[0].get();
  void* output = held[2].get();
  return {cub_runner(p.wanted,
                     {input, held[1].get(), p.flag_pattern.size(), output, held[3].get(), count}),
          [count] {
            std::uint64_t counted = 0;
            cudaMemcpy(&counted, count, sizeof(counted), cudaMemcpyDeviceToHost);
            return counted;
          },
          [=, bytes = p.wanted.size() * p.wanted.item_bytes] {
            cudaMemcpy(output, input, bytes, cudaMemcpyDeviceToDevice);
            cudaDeviceSynchronize();
          },
          [output](std::uint64_t bytes) {
            pattern written(bytes);
            cudaMemcpy(written.data(), output, bytes, cudaMemcpyDeviceToHost);
            return written;
          }};
}

}  // namespace lanepack::bench
