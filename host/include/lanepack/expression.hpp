// The user's predicates, transforms and operators.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lanepack/span.hpp"
#include "lanepack/type.hpp"

namespace lanepack {

/// An OpenCL C expression, with the names it uses. It must be pure, and may run more than once.
/// docs/expressions.md says how literals and comparisons are read.
class expression {
 public:
  struct binding {
    std::string name;
    std::variant<value, span> bound;
  };

  expression(std::string text) : text_(std::move(text)) {}
  expression(const char* text) : text_(text) {}
  /// Passes `text` to the compiler as it stands: plain OpenCL C, whatever the device makes of it.
  static expression verbatim(std::string text);

  /// Gives `name` a value at run time. Another value of the same type compiles nothing.
  [[nodiscard]] expression with(const std::string& name, const value& bound) const;
  /// Makes `name` a `global const` pointer to the items of `table`.
  [[nodiscard]] expression with(const std::string& name, const span& table) const;
  /// Adds OpenCL C, such as functions, that the expression may use.
  [[nodiscard]] expression with_source(const std::string& source) const;

  const std::string& text() const noexcept { return text_; }
  const std::vector<std::string>& sources() const noexcept { return sources_; }
  const std::vector<binding>& bindings() const noexcept { return bindings_; }
  bool is_verbatim() const noexcept { return verbatim_; }

 private:
  expression bind(binding added) const;

  std::string text_;
  std::vector<std::string> sources_;
  std::vector<binding> bindings_;
  bool verbatim_ = false;
};

}  // namespace lanepack
