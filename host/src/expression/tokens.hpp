// Splitting an expression into OpenCL C tokens.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "types/names.hpp"

namespace lanepack::detail {

using tokens = std::vector<std::string>;

bool among(std::string_view token, std::initializer_list<std::string_view> set);
bool is_ordering(std::string_view token);
bool is_equality(std::string_view token);
/// The comparison that holds with the sides swapped.
std::string mirrored(std::string op);
bool is_qualifier(std::string_view word);
bool is_number(std::string_view token);

/// Drops comments. Throws `error` unless `text` can only ever be one expression: it is not empty,
/// its brackets pair up, and it has no statement or directive in it. Also throws past the limits
/// of length and nesting in docs/expressions.md.
/// `starts` receives the place of each token in `text`.
tokens tokenize(std::string_view text, std::vector<size_t>* starts = nullptr);

struct source_token {
  std::string_view text;  // Within the source.
  /// Its place in a directive, of which the `#` is 1; or else 0.
  size_t in_directive = 0;
};

/// The tokens of any OpenCL C, as they stand before the preprocessor. Never throws.
std::vector<source_token> scan_source(std::string_view source);

/// Whether the expression has `name`, other than as a member. False if `tokenize` refuses it.
bool names_variable(std::string_view text, std::string_view name);
/// With a space after each.
std::string joined(const tokens& all);

tokens slice(const tokens& all, size_t begin, size_t end);

}  // namespace lanepack::detail
