// Pipes and the standard streams, which pass through scratch files since they have no offsets.
#pragma once

#include <functional>
#include <string>

#include "files/file.hpp"

namespace lanepack::cli {

/// The path that stands for stdin or stdout.
constexpr const char* standard_stream = "-";

/// Whether reading one of these paths would leave nothing for the other.
bool are_one_stream(const std::string& path, const std::string& other);

/// A regular file, or a copy of all that a pipe gives. `check_start` sees the copy of a long pipe
/// early, and may throw to spare reading the rest.
file open_file_or_stream(const std::string& path, const scratch_maker& make_scratch,
                         const std::function<void(const file&)>& check_start);

/// Stdout, for a binary result alone.
file take_standard_output();

/// Writes all of `contents` at the position of `stream`.
void send(const file& contents, const file& stream);

}  // namespace lanepack::cli
