// The control flow of PTX, as NVIDIA's OpenCL compiler writes it.
#pragma once

#include <string_view>
#include <vector>

namespace lanepack::detail::layer::nvidia {

struct instruction {
  size_t offset;            // In the module's text.
  std::string_view opcode;  // Such as "ld.volatile.global.u32".
  std::vector<std::string_view> operands;
  std::string_view text;  // Up to the end of its line.
};

struct block {
  std::vector<instruction> code;  // Empty only in the block that stands for the function's end.
  std::vector<size_t> successors;
};

struct function {
  bool is_kernel = false;
  size_t body = 0;            // The offset after its opening brace.
  std::vector<block> blocks;  // The first is its start and the last its end.

  /// The blocks that can follow `start`, on paths that stop short of `fence`.
  std::vector<bool> after(size_t start, size_t fence = none) const;
  /// For each block, the nearest one that every path from it to the end goes through; or `none`.
  std::vector<size_t> joins() const;

  static constexpr size_t none = ~size_t{0};
};

/// Leaves out a function whose branches it cannot follow. The results point into `module`.
std::vector<function> functions_of(std::string_view module);

}  // namespace lanepack::detail::layer::nvidia
