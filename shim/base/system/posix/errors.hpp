#pragma once

#include <cerrno>
#include <system_error>

namespace lanepack::detail {

[[noreturn]] inline void throw_errno() { throw std::system_error(errno, std::generic_category()); }

/// A system call's result, unless that is negative.
template <class Result>
Result or_errno(Result result) {
  if (result < 0) throw_errno();
  return result;
}

}  // namespace lanepack::detail
