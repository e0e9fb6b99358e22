// What one program is built from, whatever its variant: a kernel file, switches, types and the
// user's expressions. See cl_kernels/core/contract.h.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "expression/table_ranges.hpp"
#include "expression/translate.hpp"
#include "variant/plan.hpp"

namespace lanepack::detail {

struct program_text {
  std::string source;
  std::string options;
};

/// An expression, and what messages call it.
struct labelled_expression {
  const char* label;
  expression source;

  std::string quoted() const;
  /// Its checks have a number for each binding, and then one for each failure.
  size_t checks() const { return source.bindings().size() + source.detail_failures().size(); }
};

/// Cheap to make, since every call makes one. Only a program that is not cached is written out.
class recipe {
 public:
  /// The files are below cl_kernels; the `vector` family takes the second.
  recipe(const char* file, const char* vector_file, const workload& work);

  /// Defines LPK_`name` as 1 if `on`. `name` is a literal.
  void set(std::string_view name, bool on);
  bool is_on(std::string_view name) const;
  /// Declares the types of `role`; see cl_kernels/core/types.h. Its items are at multiples of
  /// `alignment`. Unless `seen`, they are only moved, and types of one size share a program.
  void add_type(std::string role, const type& item, size_t alignment, bool seen);
  /// The same for an input, which may be computed; see cl_kernels/launch/sources.h. What it has in
  /// memory is at multiples of `alignment`, and its items are written at those of `written`.
  void add_source(const char* role, const span& items, size_t alignment, bool seen,
                  size_t written = 0);
  /// Defines the function LPK_SIGNATURE_`role`, whose value is stored as `result`. Messages call
  /// the expression `label`, or else `role`.
  void add_expression(const char* role, const expression& source, const type& item,
                      std::vector<variable> variables, const type& result = truth_type(),
                      const char* label = nullptr);
  /// Drops the checks that cannot fail, if the call's first `i` is `first_index`. Returns the
  /// expressions that are left with none.
  std::vector<const expression*> spare_checks(std::uint64_t first_index);

  /// Whether any expression has checks; see cl_kernels/launch/checks.h.
  bool has_checks() const;
  /// In the order of their checks' numbers.
  std::vector<labelled_expression> expressions() const {
    return {expressions_.begin(), expressions_.end()};
  }
  const workload& work() const { return work_; }
  /// In the order of the kernels' last parameters.
  std::vector<const expression::binding*> bindings() const;
  /// Equal for recipes and plans that give the same program on one device.
  std::string key(const plan& shape) const;
  program_text text(const description& device, const plan& shape) const;
  /// Whether the user's code may bring in a file, which can change while the text does not.
  bool may_include_files() const;
  /// A short account of a compiler's `log`, in the user's terms.
  std::string explain(const std::string& log) const;

 private:
  struct typed_role {
    std::string role;
    type item;
    size_t word;
    bool seen;
    const char* kind;  // Of a source: "stored", "generated" or "transformed". Else null.

    /// The role of what a source has in memory.
    std::string raw() const {
      return kind == std::string_view("transformed") ? role + "_raw" : role;
    }
  };
  struct expression_role : labelled_expression {
    std::string role;
    type item;
    std::vector<variable> variables;
    type result;
    std::string signature;                      // Empty for LPK_SIGNATURE_role.
    std::optional<numbering> own_indices = {};  // Of a source.
    std::string checked = {};  // As from `tables_to_check`. Empty to check every table.

    bool is_checked(size_t binding) const;
    bool has_checks() const;
    /// Its OpenCL C, whose checks follow `earlier` others.
    std::string body(const description& device, size_t earlier) const;
  };

  std::string source(const description& device, const plan& shape) const;
  std::string settings_file(const description& device, const plan& shape) const;
  /// The files "definitions", of the user's types, and "sources", of their functions.
  std::pair<std::string, std::string> users_files() const;

  const char* file_;
  const char* vector_file_;
  workload work_;
  std::vector<std::string_view> switches_;  // Those that are on.
  std::vector<typed_role> types_;
  std::vector<expression_role> expressions_;
};

constexpr size_t widest_word_bytes = 16;
/// The bytes of the widest word that both numbers are multiples of.
size_t common_word(size_t a, size_t b);

/// Scratch before the first tile's state.
constexpr unsigned ticket_bytes = 128;

}  // namespace lanepack::detail
