// Reading and replacing files whole.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace lanepack::detail {

/// The file that writing to `path` would change, whether or not it exists yet. The caller has ruled
/// out a loop of links.
std::filesystem::path link_target(std::filesystem::path path);

/// Nothing if there is no such file. Throws if it is not a regular one of at most `limit` bytes.
std::optional<std::string> read_file(const std::filesystem::path& path, std::uint64_t limit);

/// Readers see the old contents or the new, never a part. With `durable`, so does a power cut.
void replace_file(const std::filesystem::path& path, std::string_view contents, bool durable);

}  // namespace lanepack::detail
