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
    for (const std::string& word : tree.words) pieces_.push_back({word});
  }

  /// With the replacements made so far.
  tokens of(const node& part) const {
    tokens all;
    for (size_t at = part.begin; at < part.end; ++at)
      all.insert(all.end(), pieces_[at].begin(), pieces_[at].end());
    return all;
  }

  /// `pattern` is OpenCL C, in which lpk_0 and lpk_1 stand for `operands`.
  void replace(const node& part, const std::string& pattern,
               const std::vector<const node*>& operands = {}) {
    tokens made;
    for (const std::string& token : tokenize("(" + pattern + ")")) {
      const tokens piece =
          among(token, {"lpk_0", "lpk_1"}) ? of(*operands.at(token.back() - '0')) : tokens{token};
      made.insert(made.end(), piece.begin(), piece.end());
    }
    for (size_t at = part.begin; at < part.end; ++at) pieces_[at].clear();
    pieces_[part.begin] = std::move(made);
  }

 private:
  std::vector<tokens> pieces_;  // What stands for each token.
};

}  // namespace lanepack::detail
