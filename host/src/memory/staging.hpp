// Large copies between ordinary host memory and a discrete device.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "device/description.hpp"
#include "lanepack/handle.hpp"

namespace lanepack::detail {

/// Passes a copy through pinned memory, a chunk at a time. A device reads and writes only such
/// memory at the speed of its bus, and it takes several threads to fill or empty it that fast.
///
/// Copies run on a queue of their own, so they wait for no user's command. They take turns, and
/// leave nothing in flight when they return or throw.
class staging {
 public:
  /// Makes no queue and pins nothing until the first copy.
  staging(cl_context context, cl_device_id device);
  staging(const staging&) = delete;
  staging& operator=(const staging&) = delete;
  ~staging();

  bool is_large(std::uint64_t bytes) const { return bytes > chunk_bytes; }
  /// Whether a copy of `bytes` should come this way.
  bool suits(const description& device, std::uint64_t bytes) const {
    return !device.shares_memory && is_large(bytes);
  }

  /// A new buffer, filled from `contents` unless that is null: this way if it suits, or else by the
  /// driver.
  buffer allocate(const description& device, cl_mem_flags access, std::uint64_t bytes,
                  const void* contents);
  void write(cl_mem target, std::uint64_t offset, std::uint64_t bytes, const void* contents);
  void read(cl_mem source, std::uint64_t offset, std::uint64_t bytes, void* contents);

  /// Tests set these before the first copy.
  size_t chunk_bytes = size_t{4} << 20;
  unsigned most_threads;

 private:
  struct resources;
  class transfer;

  void run(transfer& job);

  std::mutex mutex_;
  std::unique_ptr<resources> held_;
};

}  // namespace lanepack::detail
