// The user's predicates, transforms and operators.
#pragma once

#include <memory>
#include <optional>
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

  expression(std::string text) : expression(parts{std::move(text), {}, {}, false}) {}
  expression(const char* text) : expression(std::string(text)) {}
  // Copies share their parts. There is no move, which would leave none.
  expression(const expression&) = default;
  expression& operator=(const expression&) = default;
  /// Plain OpenCL C, with none of the departures towards NumPy, and no warnings.
  static expression verbatim(std::string text);

  /// Gives `name` a value at run time. Another value of the same type compiles nothing.
  [[nodiscard]] expression with(const std::string& name, const value& bound) const;
  /// Makes `name` a `global const` pointer to the items of `table`. A read outside them is
  /// reported.
  [[nodiscard]] expression with(const std::string& name, const span& table) const;
  /// Adds OpenCL C, such as functions, that the expression may use.
  [[nodiscard]] expression with_source(const std::string& source) const;

  /// One message for each part that is legal C and almost surely not what was meant. `item` is the
  /// type of `x`, `a` and `b`. The value is stored as `result`; without one it is a predicate. Bind
  /// names first. Empty if the text is verbatim or malformed.
  std::vector<std::string> warnings(const type& item,
                                    const std::optional<type>& result = std::nullopt) const;
  /// Whether the text uses `name`, bound or not, as a value: `x > t`, but not `t[i]` or `f(t)`.
  bool uses_as_number(const std::string& name) const;

  const std::string& text() const noexcept { return parts_->text; }
  const std::vector<std::string>& sources() const noexcept { return parts_->sources; }
  const std::vector<binding>& bindings() const noexcept { return parts_->bindings; }
  bool is_verbatim() const noexcept { return parts_->verbatim; }

  /// What the text may report: message `k` by `lpk_check(lpk_bound, lpk_failures + k, fails)`.
  [[nodiscard]] expression detail_with_failures(std::vector<std::string> messages) const {
    parts extended = *parts_;
    extended.failures = std::move(messages);
    return expression(std::move(extended));
  }
  const std::vector<std::string>& detail_failures() const noexcept { return parts_->failures; }

 private:
  struct parts {
    std::string text;
    std::vector<std::string> sources;
    std::vector<binding> bindings;
    bool verbatim;
    std::vector<std::string> failures = {};
  };

  explicit expression(parts&& made) : parts_(std::make_shared<parts>(std::move(made))) {}
  expression bind(binding added) const;

  std::shared_ptr<const parts> parts_;
};

}  // namespace lanepack
