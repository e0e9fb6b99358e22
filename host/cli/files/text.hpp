// Telling text from raw items, whose bytes may be printable too.
#pragma once

#include <cstddef>
#include <string_view>

namespace lanepack::cli {

/// In rising order of certainty.
enum class text_likeness {
  none,
  possible,  // It could be text, but so could a few items, or many that are much alike.
  prose,
  table,  // Lines of numbers, or of as many fields each.
};

/// Judges the start of a file, as UTF-8, UTF-16 or an 8-bit code page. The other reading is as
/// items of `item_bytes` each.
text_likeness judge_text(std::string_view start, size_t item_bytes);

/// After any UTF-8 byte order mark and white space.
bool starts_as_json_object(std::string_view start);

}  // namespace lanepack::cli
