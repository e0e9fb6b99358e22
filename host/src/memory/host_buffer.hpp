// Buffers that use the host's own memory.
#pragma once

#include <cstdint>

#include "device/description.hpp"
#include "lanepack/handle.hpp"

namespace lanepack::detail {

/// A buffer over the `bytes` at `first`. Null if the driver refuses them, or if the device is a GPU
/// and some of them are in such a buffer already: Intel's driver for Gen8 to Gen11 would abort.
buffer host_buffer(cl_context context, const description& device, cl_mem_flags access, void* first,
                   std::uint64_t bytes);

}  // namespace lanepack::detail
