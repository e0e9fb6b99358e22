// Which reads from a table need no check, since the host can tell where they fall.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "expression/typing.hpp"

namespace lanepack::detail {

/// The values that `i` takes.
struct numbering {
  std::uint64_t first;
  std::uint64_t count;
};

/// For each binding of `source`, '1' if it is a table that the text may read outside, and else '0'.
/// `item` and `variables` are as for `translate`. This runs for every call that has a table, and
/// parses a text only once.
std::string tables_to_check(const expression& source, const type& item,
                            const std::vector<variable>& variables,
                            const std::optional<numbering>& indices);

}  // namespace lanepack::detail
