// An engine's statistics count only its scratch, so the tests count buffers on their way to OpenCL.
#pragma once

#include <cstdint>

/// How often this process has called clCreateBuffer.
std::uint64_t buffers_made();
