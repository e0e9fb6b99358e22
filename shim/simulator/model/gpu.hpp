// The GPU whose rates stand for each family. docs/simulator.md says where each comes from.
#pragma once

#include <array>
#include <cstddef>

#include "simulator/decode/family.hpp"

namespace lanepack::simulator {

struct gpu_model {
  const char* name;
  double gigahertz;
  double dram_bytes;  // In a nanosecond.
  size_t cache_bytes;

  unsigned subslices;  // Or Gen12's dual subslices, or Xe-cores. Each has:
  unsigned eus, threads_per_eu, barriers;
  size_t local_bytes;
  double port_lines;  // In a cycle, to the cache and to local memory.

  struct {
    double alu, math, flag, branch, barrier, local, cache, dram;
  } latency;  // In cycles.

  constexpr unsigned threads() const { return subslices * eus * threads_per_eu; }
};

constexpr size_t line_bytes = 64;

// clang-format off
inline constexpr std::array<gpu_model, 3> gpu_models{{
    {"UHD 620",  1.10,  23,   512 << 10,  3,  8, 7, 16,  64 << 10, 1, {14, 22, 14, 14, 90, 100, 146, 400}},
    {"Iris Xe",  1.25,  52,  3072 << 10,  6, 16, 7, 32, 128 << 10, 2, {10, 17, 16, 23, 30,  28, 146, 400}},
    {"Arc A770", 2.10, 400, 16384 << 10, 32, 16, 8, 32, 128 << 10, 2, {10, 17, 16, 23, 30,  28, 200, 400}},
}};
// clang-format on

constexpr const gpu_model& model_of(family isa) { return gpu_models[size_t(isa)]; }

}  // namespace lanepack::simulator
