#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "call/faults.hpp"
#include "lanepack/result.hpp"

namespace lanepack::detail {

/// What stands behind a `pending`. The engine also holds it until the device is done with it.
struct outcome {
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  handle<cl_event> done;
  handle<cl_event> first;  // Of the whole call, if its queue profiles.
  variant ran;
  std::optional<type> result_type;  // None if the result stays on the device.
  std::shared_ptr<void> result;     // The device writes here.

  std::uint64_t kept_capacity = unlimited;
  std::uint64_t dropped_capacity = unlimited;

  faults watched;
  std::shared_ptr<void> found;  // A faults::found, if any are possible. The device writes here.
  std::vector<unsigned char> uploaded;  // The device reads this.

  /// Throws `invalid_data` for a fault.
  void wait() const;
  /// Waits, and returns the result's bytes.
  const void* await_result() const;
};

}  // namespace lanepack::detail
