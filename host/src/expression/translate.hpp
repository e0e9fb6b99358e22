// From the user's expression to the OpenCL C that means the same on every device.
#pragma once

#include <string>
#include <vector>

#include "device/description.hpp"
#include "expression/table_reads.hpp"
#include "expression/typing.hpp"
#include "lanepack/expression.hpp"

namespace lanepack::detail {

/// What a predicate is stored as.
const type& truth_type();
/// A ulong that sorts as the expression's value does, whatever type that has.
const type& rank_type();

/// The narrowest type that holds every value of an expression in the item `x`, if that is known.
std::optional<type> type_of_values(const expression& source, const type& item);

/// `item` is the type of `variables`, and so of literals beside them, and the value is
/// stored as `result`. Returns one parenthesised expression on one line. Throws `error` where the
/// device cannot give its meaning. Each read from one of `tables` is checked.
std::string translate(const expression& source, const type& item,
                      const std::vector<variable>& variables, const description& device,
                      const type& result = truth_type(),
                      const std::vector<checked_table>& tables = {});

}  // namespace lanepack::detail
