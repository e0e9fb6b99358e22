// Replacing parts of an expression, and leaving every other token as it is.
#pragma once

#include <utility>
#include <vector>

#include "expression/syntax.hpp"

namespace lanepack::detail {

/// A part is replaced after the parts inside it.
class rewriting {
 public:
  explicit rewriting(const syntax& tree) {
    for (const std::string& word : tree.words) pieces_.push_back(word + " ");
  }

  /// With the replacements made so far.
  std::string of(const node& part) const {
    std::string all;
    for (size_t at = part.begin; at < part.end; ++at) all += pieces_[at];
    return all;
  }

  /// `pattern` is OpenCL C, in which lpk_0 and lpk_1 stand for `operands`.
  void replace(const node& part, const std::string& pattern,
               const std::vector<const node*>& operands = {}) {
    std::string made;
    for (const std::string& token : tokenize("(" + pattern + ")"))
      made += among(token, {"lpk_0", "lpk_1"}) ? of(*operands.at(token.back() - '0')) : token + " ";
    set(part, std::move(made));
  }

  /// Makes it a call of `function` with its own parts.
  void replace_with_call(const node& part, const std::string& function) {
    std::string made;
    for (const node* operand : part.parts)
      made += (made.empty() ? function + "( " : ", ") + of(*operand);
    set(part, made + ") ");
  }

  void enclose(const node& part, const std::string& before, const std::string& after) {
    pieces_[part.begin].insert(0, before);
    pieces_[part.end - 1] += after;
  }
  void pass_to(const std::string& function, const node& part) {
    enclose(part, function + "( ", ") ");
  }
  /// It may stand wherever it stood, but after `sizeof` or before a member.
  void cast(const node& part, const std::string& type_name) {
    const bool is_loose = part.shape == form::binary || part.shape == form::conditional;
    if (is_loose && part.parentheses == 0) enclose(part, "( ", ") ");
    enclose(part, "(" + type_name + ")", "");
  }

  /// Before any part around it is replaced.
  void replace_token(size_t at, const std::string& word) { pieces_[at] = word + " "; }

  void set(const node& part, std::string text) {
    for (size_t at = part.begin; at < part.end; ++at) pieces_[at].clear();
    pieces_[part.begin] = std::move(text);
  }

 private:
  std::vector<std::string> pieces_;  // What stands for each token.
};

}  // namespace lanepack::detail
