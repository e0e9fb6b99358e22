// Buffers for a CPU device that are quick to write for the first time.
#pragma once

#include "lanepack/handle.hpp"

namespace lanepack::python {

constexpr size_t huge_page = size_t{2} << 20;

/// A driver's own buffers have small pages, whose faults cost several times what a compaction does.
buffer allocate_in_huge_pages(cl_context context, size_t bytes);

}  // namespace lanepack::python
