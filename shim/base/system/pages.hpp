// Memory straight from the system, in huge pages where any process may have them.
#pragma once

#include <cstddef>

namespace lanepack::detail {

/// Throws `std::bad_alloc`.
void* new_pages(size_t bytes);
void delete_pages(void* first, size_t bytes) noexcept;

/// Lets the system take the pages whenever it needs them, until they are next written. False if
/// it has no such loan.
bool offer_pages(void* first, size_t bytes) noexcept;

}  // namespace lanepack::detail
