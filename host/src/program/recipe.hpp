// What one program is built from: a kernel file, a plan, types and the user's expressions.
#pragma once

#include <string>
#include <vector>

#include "lanepack/expression.hpp"
#include "variant/plan.hpp"

namespace lanepack::detail {

struct program_text {
  std::string source;
  std::string options;
};

/// Cheap to make, since every call makes one. Only a program that is not cached is written out.
class recipe {
 public:
  /// `file` is below cl_kernels; the `vector` family takes the one of that name in cpu/.
  recipe(const char* file, plan shape);

  /// Defines LPK_`name` as 0 or 1.
  void set(const char* name, bool on) { switches_.emplace_back(name, on); }
  /// Declares the types of `role`; see cl_kernels/types.h. Its items are at multiples of
  /// `alignment`. Unless `seen`, they are only moved, and types of one size share a program.
  void add_type(const char* role, const type& item, size_t alignment, bool seen);
  /// Becomes the file named `role`. `source` outlives the recipe. Its value is stored as `result`.
  void add_expression(const char* role, const expression& source, const type& item,
                      std::vector<std::string> variables, const type& result = type_of<int>());

  const plan& shape() const { return plan_; }
  /// In the order of the kernels' last parameters.
  std::vector<const expression::binding*> bindings() const;
  /// Equal for recipes that give the same program on one device.
  std::string key() const;
  program_text text(const description& device) const { return {source(device), options(device)}; }
  /// Whether the user's code may bring in a file, which can change while the text does not.
  bool may_include_files() const;
  /// A short account of a compiler's `log`, in the user's terms.
  std::string explain(const std::string& log) const;

 private:
  struct typed_role {
    const char* role;
    type item;
    size_t word;
    bool seen;
  };
  struct expression_role {
    const char* role;
    const expression* source;
    type item;
    std::vector<std::string> variables;
    type result;
  };

  std::string source(const description& device) const;
  std::string options(const description& device) const;
  std::string settings_file(const description& device) const;
  /// The files "definitions", of the user's types, and "sources", of their functions.
  std::pair<std::string, std::string> users_files() const;
  std::string declaration(const typed_role& declared, const description& device) const;

  const char* file_;
  plan plan_;
  std::vector<std::pair<const char*, bool>> switches_;
  std::vector<typed_role> types_;
  std::vector<expression_role> expressions_;
};

/// Scratch before the first tile's state.
constexpr unsigned ticket_bytes = 128;

}  // namespace lanepack::detail
