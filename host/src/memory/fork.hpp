// A driver's threads do not survive a fork, so a child that waited for them would wait for ever.
#pragma once

namespace lanepack::detail {

/// Whether this process was forked from one in which `refuse_fork` had been called.
bool is_forked() noexcept;

/// Comes before any use of a driver, and throws if `is_forked`.
void refuse_fork();

}  // namespace lanepack::detail
