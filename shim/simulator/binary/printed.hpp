// A kernel's printf leaves records in a buffer, which the host formats.
#pragma once

#include "simulator/execute/launch.hpp"

namespace lanepack::simulator::binary {

/// The compiler counts on this much.
constexpr size_t printf_bytes = 4 << 20;

void start_printing(const buffer& records);

struct printed_output {
  std::string text;
  bool is_whole = true;  // The buffer did not fill, and no thread stopped within a record.
};

/// Records name strings by their `numbered` keys, or if there are
/// none by their addresses in `memory`.
printed_output printed_text(const buffer& records,
                            const std::map<std::uint32_t, std::string>& numbered,
                            const std::vector<buffer>& memory);

}  // namespace lanepack::simulator::binary
