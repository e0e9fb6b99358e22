// What the user's OpenCL C declares, as far as that is plain without a preprocessor.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "expression/meaning.hpp"
#include "expression/tokens.hpp"

namespace lanepack::detail {

struct declared {
  std::string name;
  std::string type_name;
  unsigned pointers = 0;
};

class declarations {
 public:
  /// Reads the sources and the types' definitions of one expression, joined.
  explicit declarations(const std::string& source);

  /// Any value of a type, which may be a typedef. Unknown unless it is built in or a struct.
  meaning any_of(const std::string& type_name, unsigned pointers = 0) const;
  /// Null unless the type is a struct or a union.
  const std::vector<declared>* members(const std::string& type_name) const;
  /// The result and then the parameters; empty if it has overloads. Null unless it is the user's.
  const std::vector<declared>* function(const std::string& name) const;
  bool is_macro(const std::string& name) const { return macros_.count(name) != 0; }
  bool is_typedef(const std::string& name) const { return aliases_.count(name) != 0; }
  /// The words that `macro` may expand to, without its parameters.
  std::set<std::string> expansion_of(const std::string& macro) const;
  /// `words`, and those of every macro and function that they may come to use.
  std::set<std::string> reached_from(const tokens& words) const;
  /// Whether a file that we do not see may declare more.
  bool includes_files() const { return includes_files_; }
  bool has_vectors() const { return has_vectors_; }

 private:
  void split(const std::string& source);
  const std::string& word(size_t at) const { return words_[std::min(at, words_.size() - 1)]; }
  size_t after_bracket(size_t at) const;
  /// Each reads from `at`, and moves it past what it has read.
  std::string read_type(size_t& at, size_t depth);
  declared read_declarator(size_t& at, const std::string& type_name) const;
  std::vector<declared> read_declaration(size_t& at, size_t depth);
  void read_function(size_t at, const declared& result, size_t depth);

  std::vector<std::string> words_;  // The last is empty.
  std::map<std::string, tokens> macros_;
  std::map<std::string, tokens> bodies_;  // Of functions. Under "" is what macros define.
  std::map<std::string, declared> aliases_;
  std::map<std::string, std::vector<declared>> records_;
  std::map<std::string, std::vector<declared>> functions_;
  bool includes_files_ = false;
  bool has_vectors_ = false;
};

}  // namespace lanepack::detail
