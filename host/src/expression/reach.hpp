// How far into its tables an expression reads.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "expression/typing.hpp"

namespace lanepack::detail {

/// `table + step * i + offset`, where the table may be absent.
struct place {
  std::string table;
  wide_number step = 0;
  wide_number offset = 0;
};

/// An entry that is read for every item, at places that rise with `i`.
struct reading {
  place from;
  std::string quoted;
};

/// What a text says by itself, without its sources, bindings and items.
struct parsed_text {
  std::optional<typed_syntax> tree;
  std::vector<reading> readings;
};

/// Remembers the texts that it has seen lately.
std::shared_ptr<const parsed_text> parse_once(const std::string& text);

/// Throws `invalid_data` if `source` is sure to read past the end of a table when it runs for
/// `count` items, of which the first is `i` = `first`. Cheap enough for every call.
void require_long_tables(const expression& source, std::uint64_t first, std::uint64_t count);

}  // namespace lanepack::detail
