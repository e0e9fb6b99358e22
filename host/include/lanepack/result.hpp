// What a call returns while the device works on it.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "lanepack/type.hpp"
#include "lanepack/variant.hpp"

namespace lanepack {
namespace detail {
struct outcome;
}

/// An output was too small. It holds the first items that fit, and nothing past it was written.
class output_too_small : public error {
 public:
  output_too_small(const std::string& output, std::uint64_t needed, std::uint64_t capacity);
  /// The items that this output must hold.
  std::uint64_t needed() const noexcept { return needed_; }

 private:
  std::uint64_t needed_;
};

/// Offsets, indices, counts or a length were out of range. Nothing was read or written out of
/// bounds. The inputs are as they were, also in place, and other outputs hold no result.
class invalid_data : public error {
 public:
  using error::error;
};

/// A call in flight. Dropping it neither waits nor cancels.
class pending {
 public:
  explicit pending(std::shared_ptr<const detail::outcome> outcome) : outcome_(std::move(outcome)) {}

  /// Completes when the whole call has. Valid while this object lives.
  cl_event event() const noexcept;
  /// Throws `invalid_data` if the device found the input bad, as does every member that waits.
  void wait() const;
  /// Waits, and gives the device's time from the start of the call's first command to the end of
  /// its last. Throws unless the queue has CL_QUEUE_PROFILING_ENABLE.
  std::chrono::nanoseconds device_time() const;
  /// The variant that runs the call.
  const lanepack::variant& variant() const noexcept;

  /// Whether an expression of the call has checks, which may fail.
  bool detail_has_checks() const noexcept;

 protected:
  const detail::outcome& outcome() const noexcept { return *outcome_; }

 private:
  std::shared_ptr<const detail::outcome> outcome_;
};

/// A call that keeps some items. Both members wait, and throw if the count stayed on the device.
class selection : public pending {
 public:
  using pending::pending;
  /// How many items were kept. Throws `output_too_small` if they did not all fit.
  std::uint64_t count() const;
  /// How many items were kept, whether or not they fit.
  std::uint64_t needed() const;
};

}  // namespace lanepack
