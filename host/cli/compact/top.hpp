// lanepack compact --top: the items of an array that are largest by an expression.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "files/array_file.hpp"
#include "files/array_writer.hpp"
#include "lanepack/engine.hpp"
#include "lanepack/result.hpp"

namespace lanepack::cli {

/// How many of `size` items `text` asks for: a whole number, or a percentage, which is rounded
/// down.
std::uint64_t top_count(const std::string& text, std::uint64_t size);

/// What is legal in `by`, but almost surely not meant.
std::vector<std::string> top_warnings(const std::string& by, const type& item);

/// Appends the `count` items, or their indices, in the order that they have in `input`. An empty
/// `by` stands for the magnitude.
selection write_top(const engine& device, const array_file& input, std::uint64_t count,
                    const std::string& by, bool indices, array_writer& writer);

}  // namespace lanepack::cli
