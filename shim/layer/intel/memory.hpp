// The memory that kernels see: buffers' contents, and shared virtual memory.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "device/api.hpp"
#include "simulator/binary/patterned_memory.hpp"

namespace lanepack::detail::layer::intel {

struct mapping {
  void* drivers_pointer;
  size_t offset;
  size_t size;
  bool is_written;
};

struct buffer_contents {
  cl_mem handle = nullptr;
  std::byte* data = nullptr;
  size_t size = 0;
  /// Where maps show it. If that is not `data`, they copy.
  std::byte* host = nullptr;
  std::shared_ptr<simulator::binary::patterned_memory> own;  // What must last as it does.

  std::mutex mutex;
  std::vector<mapping> mappings;
};

/// Null if it is no buffer. The driver's destroying a buffer ends its contents.
std::shared_ptr<buffer_contents> find_contents(cl_mem buffer);
/// For a command: it keeps the driver's buffer too. Throws if it is no buffer.
std::shared_ptr<buffer_contents> hold_contents(cl_mem buffer);

/// What clSVMAlloc has given in that context.
std::vector<simulator::buffer> shared_memory_of(cl_context context);
/// The allocation that holds `pointer`. Empty if there is none.
simulator::buffer shared_memory_at(const void* pointer);

/// Repeats a pattern over `size` bytes.
void fill_with(std::byte* target, size_t size, const std::string& pattern);

}  // namespace lanepack::detail::layer::intel
