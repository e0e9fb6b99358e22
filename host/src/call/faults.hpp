// What the device may find wrong with a call's input, and the words for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "call/arguments.hpp"

namespace lanepack::detail {

/// A call shares one with its steps.
struct faults {
  /// Two uints that start as 0. The first is set if the input is bad, in the way that `meaning`
  /// says. The second gets the number of a check that has failed; see cl_kernels/launch/checks.h.
  array words;
  const char* meaning = nullptr;
  /// Whose checks those are, in the order of their numbers.
  std::vector<labelled_expression> checked;

  /// The user's length, if it is on the device, and the most that it can be.
  array length;
  std::optional<std::uint64_t> greatest_length;

  bool are_possible() const { return words.memory != nullptr || greatest_length; }
  /// Where the host reads `words` and `length` to.
  struct found {
    cl_uint bad_input;
    cl_uint failed_check;
    cl_ulong length;
  };
  /// Throws `invalid_data` for any.
  void report(const found& seen) const;
};

}  // namespace lanepack::detail
