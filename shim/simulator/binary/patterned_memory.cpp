#include "simulator/binary/patterned_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "base/system/memory_file.hpp"

namespace lanepack::simulator::binary {
namespace {

constexpr std::align_val_t page_alignment{4096};
/// From this size on, memory is private mappings of one file that holds so much of the pattern.
constexpr size_t pattern_file_bytes = 4 << 20;

}  // namespace

patterned_memory::patterned_memory(size_t size) : size_(size) {
  if (size < pattern_file_bytes) {
    data_ = static_cast<std::byte*>(operator new(size, page_alignment));
    std::memset(data_, unwritten_byte, size);
    return;
  }
  static const auto& pattern =
      *new detail::memory_file(std::string(pattern_file_bytes, unwritten_byte));
  void* whole = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (whole == MAP_FAILED) throw std::bad_alloc();
  data_ = static_cast<std::byte*>(whole);
  for (size_t at = 0; at < size; at += pattern_file_bytes) {
    if (mmap(data_ + at, std::min(pattern_file_bytes, size - at), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, pattern.descriptor(), 0) == MAP_FAILED) {
      munmap(whole, size);
      throw std::bad_alloc();
    }
  }
}

patterned_memory::~patterned_memory() {
  if (size_ < pattern_file_bytes) {
    operator delete(data_, page_alignment);
  } else {
    munmap(data_, size_);
  }
}

}  // namespace lanepack::simulator::binary
