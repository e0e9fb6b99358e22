// The commands that copy and fill buffers.
#include <algorithm>
#include <array>

#include "layer/intel/events.hpp"
#include "layer/intel/hooks.hpp"
#include "layer/intel/memory.hpp"

namespace lanepack::detail::layer::intel {
namespace {

/// Where the rows of a box lie, from the start of some memory.
class box {
 public:
  box(const size_t* origin, const size_t* region, size_t row_pitch, size_t slice_pitch)
      : region_{region[0], region[1], region[2]},
        row_pitch_(row_pitch != 0 ? row_pitch : region[0]),
        slice_pitch_(slice_pitch != 0 ? slice_pitch : region[1] * row_pitch_),
        start_(origin[0] + origin[1] * row_pitch_ + origin[2] * slice_pitch_) {}

  /// Not every driver checks it.
  const box& within(const buffer_contents& memory) const {
    if (row_at(region_[1] - 1, region_[2] - 1) + region_[0] > memory.size)
      accepted(CL_INVALID_VALUE);
    return *this;
  }

  void copy(void* memory, const box& other, const void* others_memory) const {
    for (size_t z = 0; z < region_[2]; ++z) {
      for (size_t y = 0; y < region_[1]; ++y) {
        std::memmove(static_cast<std::byte*>(memory) + row_at(y, z),
                     static_cast<const std::byte*>(others_memory) + other.row_at(y, z), region_[0]);
      }
    }
  }

 private:
  size_t row_at(size_t y, size_t z) const { return start_ + y * row_pitch_ + z * slice_pitch_; }

  std::array<size_t, 3> region_;
  size_t row_pitch_;
  size_t slice_pitch_;
  size_t start_;
};

/// The bytes from `offset` on, which keep their buffer. Not every driver checks the range.
std::shared_ptr<std::byte> hold_range(cl_mem buffer, size_t offset, size_t size) {
  const auto contents = hold_contents(buffer);
  if (offset > contents->size || size > contents->size - offset) accepted(CL_INVALID_VALUE);
  return {contents, contents->data + offset};
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t size, void* to, cl_uint waits, const cl_event* list, cl_event* event) {
  const auto from = hold_range(buffer, offset, size);
  accepted(
      driver.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, to, waits, list, event));
  return submit_transfer({queue, waits, list, event, blocking},
                         [=] { std::memmove(to, from.get(), size); });
}

cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                    size_t size, const void* from, cl_uint waits, const cl_event* list,
                    cl_event* event) {
  const auto to = hold_range(buffer, offset, size);
  accepted(
      driver.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, from, waits, list, event));
  return submit_transfer({queue, waits, list, event, blocking},
                         [=] { std::memmove(to.get(), from, size); });
}

cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                   size_t target_offset, size_t size, cl_uint waits, const cl_event* list,
                   cl_event* event) {
  const auto from = hold_range(source, source_offset, size);
  const auto to = hold_range(target, target_offset, size);
  accepted(driver.clEnqueueCopyBuffer(queue, source, target, source_offset, target_offset, size,
                                      waits, list, event));
  return submit_transfer({queue, waits, list, event},
                         [=] { std::memmove(to.get(), from.get(), size); });
}

cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                   size_t offset, size_t size, cl_uint waits, const cl_event* list,
                   cl_event* event) {
  const auto to = hold_range(buffer, offset, size);
  accepted(driver.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, waits,
                                      list, event));
  const std::string kept(static_cast<const char*>(pattern), pattern_size);
  return submit_transfer({queue, waits, list, event}, [=] { fill_with(to.get(), size, kept); });
}

cl_int read_box(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                size_t host_row, size_t host_slice, void* host, cl_uint waits, const cl_event* list,
                cl_event* event) {
  accepted(driver.clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, host_origin, region, row,
                                          slice, host_row, host_slice, host, waits, list, event));
  const auto contents = hold_contents(buffer);
  const box from = box(origin, region, row, slice).within(*contents);
  const box to(host_origin, region, host_row, host_slice);
  return submit_transfer({queue, waits, list, event, blocking},
                         [=] { to.copy(host, from, contents->data); });
}

cl_int write_box(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                 const size_t* host_origin, const size_t* region, size_t row, size_t slice,
                 size_t host_row, size_t host_slice, const void* host, cl_uint waits,
                 const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin, host_origin, region, row,
                                           slice, host_row, host_slice, host, waits, list, event));
  const auto contents = hold_contents(buffer);
  const box from(host_origin, region, host_row, host_slice);
  const box to = box(origin, region, row, slice).within(*contents);
  return submit_transfer({queue, waits, list, event, blocking},
                         [=] { to.copy(contents->data, from, host); });
}

cl_int copy_box(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* source_origin,
                const size_t* target_origin, const size_t* region, size_t source_row,
                size_t source_slice, size_t target_row, size_t target_slice, cl_uint waits,
                const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueCopyBufferRect(queue, source, target, source_origin, target_origin,
                                          region, source_row, source_slice, target_row,
                                          target_slice, waits, list, event));
  const auto read = hold_contents(source);
  const auto written = hold_contents(target);
  const box from = box(source_origin, region, source_row, source_slice).within(*read);
  const box to = box(target_origin, region, target_row, target_slice).within(*written);
  return submit_transfer({queue, waits, list, event},
                         [=] { to.copy(written->data, from, read->data); });
}

cl_int migrate_buffers(cl_command_queue queue, cl_uint count, const cl_mem* moved,
                       cl_mem_migration_flags flags, cl_uint waits, const cl_event* list,
                       cl_event* event) {
  accepted(driver.clEnqueueMigrateMemObjects(queue, count, moved, flags, waits, list, event));
  return submit({queue, waits, list, event}, {});
}

}  // namespace

void fill_with(std::byte* target, size_t size, const std::string& pattern) {
  size_t filled = std::min(pattern.size(), size);
  std::memcpy(target, pattern.data(), filled);
  for (; filled < size; filled *= 2)
    std::memcpy(target + filled, target, std::min(filled, size - filled));
}

void hook_transfers(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = guarded<read_buffer>;
  table.clEnqueueWriteBuffer = guarded<write_buffer>;
  table.clEnqueueCopyBuffer = guarded<copy_buffer>;
  table.clEnqueueFillBuffer = guarded<fill_buffer>;
  table.clEnqueueReadBufferRect = guarded<read_box>;
  table.clEnqueueWriteBufferRect = guarded<write_box>;
  table.clEnqueueCopyBufferRect = guarded<copy_box>;
  table.clEnqueueMigrateMemObjects = guarded<migrate_buffers>;
}

}  // namespace lanepack::detail::layer::intel
