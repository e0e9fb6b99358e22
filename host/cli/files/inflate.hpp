// All that needs zlib, which a build may lack.
#pragma once

#include <cstdint>
#include <string_view>

#include "files/file.hpp"

namespace lanepack::cli {

/// Unpacks a deflate stream into `scratch`, and gives that the name of `packed`. Throws unless the
/// result has this size and CRC-32, and always without zlib.
file inflate_checked(const file& packed, std::uint64_t bytes, std::uint64_t crc,
                     const file& scratch);

/// Throws if the CRC-32 differs. Without zlib, nothing is checked.
void check_crc(const file& contents, std::uint64_t crc);

/// Whether the start of a file unpacks as gzip. Without zlib, whether its header is a likely one.
bool starts_as_gzip(std::string_view start);

}  // namespace lanepack::cli
