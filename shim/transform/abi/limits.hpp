// The largest program that the transform takes. docs/cpu.md lists these.
#pragma once

#include <cstdint>

namespace lanepack::detail::transform {

/// After preprocessing.
constexpr std::uint64_t most_source_bytes = 16 << 20;
/// Of clang's memory and processor time.
constexpr std::uint64_t most_compiler_bytes = 1024 << 20;
constexpr unsigned most_preprocessor_seconds = 5;
constexpr unsigned most_compiler_seconds = 30;

/// Of LLVM's, once helpers are inlined and constants folded.
constexpr std::uint64_t most_kernel_instructions = 100'000;
constexpr std::uint64_t most_program_instructions = 1'000'000;

/// For a work-item. NVIDIA's GPUs give as much.
constexpr std::uint64_t most_private_bytes = 512 << 10;
/// Of all that a program declares in constant, global and local memory.
constexpr std::uint64_t most_variable_bytes = 16 << 20;

}  // namespace lanepack::detail::transform
