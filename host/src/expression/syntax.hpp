// An expression as a tree, by C's precedence.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "expression/meaning.hpp"
#include "expression/tokens.hpp"

namespace lanepack::detail {

enum class form {
  name,
  literal,
  prefix,       // With sizeof, which has no part if it measures a type.
  binary,       // With the comma.
  conditional,  // Three parts.
  cast,         // A vector or struct literal has any number of parts.
  call,
  index,
  member,  // `p->m` is `(*p).m`.
};

struct node {
  form shape = form::name;
  /// The token, operator, function or member. For a cast, the type's words, with any `*` or `[]`.
  std::string word;
  std::vector<const node*> parts;
  const node* parent = nullptr;
  size_t begin = 0;  // Its tokens, with the parentheses around it.
  size_t end = 0;
  size_t parentheses = 0;
  meaning value;  // Set by `analyse`.

  bool is(form wanted, std::initializer_list<std::string_view> words) const {
    return shape == wanted && among(word, words);
  }
  bool compares() const {
    return shape == form::binary && (is_ordering(word) || is_equality(word));
  }
  const node& left() const { return *parts.front(); }
  const node& right() const { return *parts.back(); }
  /// The other of its parent's last two parts.
  const node& sibling() const {
    return &parent->right() == this ? *parent->parts[parent->parts.size() - 2] : parent->right();
  }
  /// Whether it is the second or third part of a conditional.
  bool is_branch() const {
    return parent != nullptr && parent->shape == form::conditional && &parent->left() != this;
  }
  /// Whether `&&`, `||` or `?:` may skip it.
  bool is_guarded() const;
};

using name_test = std::function<bool(const std::string&)>;

/// Each node follows its parts, so one loop visits them from the leaves up, however long a chain
/// of operators is. The last is the whole.
class syntax {
 public:
  /// Empty if `text` is not an expression that we can follow; the compiler may know better.
  /// `is_type` knows the names of the user's types.
  static std::optional<syntax> parse(const std::string& text, const name_test& is_type = {});

  // Nodes point at each other.
  syntax(const syntax&) = delete;
  syntax(syntax&&) = default;  // NOLINT(performance-noexcept-move-constructor): a deque's is not.

  const node& root() const { return nodes.back(); }
  /// As the user wrote tokens `begin` to `end`, shortened if it is long.
  std::string spelling(size_t begin, size_t end) const;
  std::string spelling(const node& part) const { return spelling(part.begin, part.end); }
  /// Without the parentheses around it.
  std::string bare(const node& part) const {
    return spelling(part.begin + part.parentheses, part.end - part.parentheses);
  }
  std::string quoted(const node& part) const { return "'" + bare(part) + "'"; }
  /// In parentheses, if an operator before it would need them.
  std::string operand(const node& part) const;

  std::string text;
  tokens words;
  std::vector<size_t> starts;  // Of `words`, in `text`.
  std::deque<node> nodes;

 private:
  syntax() = default;
};

}  // namespace lanepack::detail
