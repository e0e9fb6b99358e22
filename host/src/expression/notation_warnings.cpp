// Warnings of notation that means something else in Python or on paper.
#include <algorithm>

#include "expression/warnings.hpp"

namespace lanepack::detail {
namespace {

bool is_bitwise(const node& part) { return part.is(form::binary, {"&", "|", "^"}); }
bool is_bare_comparison(const node& part) { return part.compares() && part.parentheses == 0; }
bool is_digits(const std::string& token) {
  return token.find_first_not_of("0123456789") == std::string::npos;
}
bool is_flag(const meaning& value) {
  return value.is_integer() && value.low >= -1 && value.high <= 1;
}

/// Whether the user is evidently working on bits, other than by `^`.
bool works_on_bits(const syntax& tree) {
  return std::any_of(tree.words.begin(), tree.words.end(), [](const std::string& word) {
    return among(word, {"&", "|", "~", "<<", ">>"}) || word.rfind("0x", 0) == 0;
  });
}

/// Whether `~` of a truth value has set the high bits of `part` for good, so that it is never 0.
/// `(x > 0) & ~(x > 5)` clears them again.
bool has_high_bits(const node& part) {
  if (part.is(form::prefix, {"~"})) return part.left().value.truth;
  if (!is_bitwise(part)) return false;
  std::vector<const node*> chain{&part};
  while (is_bitwise(chain.back()->left())) chain.push_back(&chain.back()->left());
  bool set = has_high_bits(chain.back()->left());
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
    const bool other = has_high_bits((*link)->right());
    set = (*link)->word == "&" ? set && other : (*link)->word == "|" ? set || other : set != other;
  }
  return set;
}

std::string complement(const typed_syntax& tree, const node& part) {
  if (!part.is(form::prefix, {"~"}) || !part.left().value.truth) return {};
  const node* top = &part;
  while (top->parent != nullptr && is_bitwise(*top->parent)) top = top->parent;
  if (!has_high_bits(*top) || (top->parent != nullptr && top->parent->is(form::prefix, {"~"})))
    return {};
  return tree.quoted(part) + " flips every bit, which gives -1 or -2 and is always true; write !" +
         tree.spelling(part.left());
}

std::string comma(const typed_syntax& tree, const node& part) {
  if (!part.is(form::binary, {","}) || part.left().is(form::binary, {","})) return {};
  const std::string& before = tree.words[part.left().end - 1];
  const std::string& after = tree.words[part.right().begin];
  const std::string effect = " is C's comma operator, which drops all that is before it; ";
  if (is_digits(before) && is_digits(after.substr(0, 1))) {
    const bool may_group = after.size() == 3 && before != "0";
    return "the comma in '" + before + "," + after + "'" + effect + "write " + before + "." +
           after + (may_group ? ", or " + before + after + " with no separator" : "");
  }
  const bool indexes = part.parent != nullptr && part.parent->shape == form::index;
  return "the comma in " + tree.quoted(part) + effect +
         (indexes ? "a table has one index, so write row * columns + column"
                  : "join conditions with && or ||");
}

bool is_chain(const node& part) {
  if (!part.compares()) return false;
  const bool on_left = is_bare_comparison(part.left());
  if (!on_left && !is_bare_comparison(part.right())) return false;
  const node& inner = on_left ? part.left() : part.right();
  const meaning& other = inner.sibling().value;
  if (other.truth || !inner.value.truth) return false;
  // `x < 0 == flag` compares two truth values.
  return is_ordering(part.word) == is_ordering(inner.word) || other.is_floating() ||
         (other.known && !is_flag(other));
}

std::string chain(const typed_syntax& tree, const node& part) {
  if (!is_chain(part) || is_chain(part.left())) return {};
  const node& inner = is_bare_comparison(part.left()) ? part.left() : part.right();
  const node& middle = &inner == &part.left() ? inner.right() : inner.left();
  return tree.quoted(part) + " compares the 0 or 1 of " + tree.quoted(inner) + " with " +
         tree.spelling(inner.sibling()) + "; write " +
         tree.spelling(part.left().begin, middle.end) + " && " +
         tree.spelling(middle.begin, part.right().end);
}

std::string power(const typed_syntax& tree, const node& part) {
  if (!part.is(form::binary, {"^"})) return {};
  const size_t at = part.left().end;
  const std::string& base = tree.words[at - 1];
  const std::string& exponent = tree.words[at + 1];
  const bool of_numbers = among(base, {"2", "10"}) && is_digits(exponent);
  const bool squares = exponent == "2" && base != "i" && !is_digits(base);
  if ((!of_numbers && !squares) || works_on_bits(tree)) return {};
  const node* nearer = &part.left();
  while (nearer->shape == form::binary && nearer->parentheses == 0) nearer = &nearer->right();
  const std::string left = tree.spelling(*nearer);
  return "'" + left + " ^ " + exponent + "' is exclusive or, not a power; write " +
         (squares        ? left + " * " + left
          : base == "10" ? "1e" + exponent
                         : "(1L << " + exponent + ")");
}

std::string masked_comparison(const typed_syntax& tree, const node& part) {
  if (!is_bitwise(part)) return {};
  const bool on_right = is_bare_comparison(part.right());
  if (!on_right && !is_bare_comparison(part.left())) return {};
  const node& test = on_right ? part.right() : part.left();
  const meaning& other = test.sibling().value;
  const node& nearer = on_right ? test.left() : test.right();
  const meaning& farther = nearer.sibling().value;
  if (!other.is_integer() || other.truth || !nearer.value.is_integer()) return {};
  if (other.change != varies::never && is_flag(other)) return {};
  if (other.change == varies::never) {
    if (!is_equality(test.word)) return {};
  } else if (test.value.change == varies::by_item) {
    // `flags[i] & x > 0` joins two conditions.
    const bool masks = nearer.value.change == varies::never || farther.known == 0.0;
    if (other.bytes == 1 || !is_equality(test.word) || !masks) return {};
  } else if (part.word == "&" && nearer.value.known == 1.0 &&
             farther.known == (among(test.word, {"==", ">="}) ? 1.0 : 0.0) &&
             among(test.word, {"==", ">=", "!=", ">"})) {
    return {};  // `x & 1 == 1` is the same either way.
  }
  const size_t begin = part.left().begin;
  const size_t end = part.right().end;
  const std::string meant =
      on_right ? "(" + tree.spelling(begin, nearer.end) + ") " + tree.spelling(nearer.end, end)
               : tree.spelling(begin, nearer.begin) + " (" + tree.spelling(nearer.begin, end) + ")";
  return tree.quoted(part) + " takes " + tree.quoted(test) + " first, since " + test.word +
         " binds more tightly than " + part.word + "; write " + meant;
}

std::string alternative(const typed_syntax& tree, const node& part) {
  if (!part.is(form::binary, {"||"}) || !part.left().is(form::binary, {"=="})) return {};
  const node& other = part.right();
  if (!other.value.known || is_flag(other.value)) return {};
  return tree.quoted(part) + " is always true, since " + tree.spelling(other) +
         " is not 0; write " + tree.bare(part.left()) + " || " + tree.spelling(part.left().left()) +
         " == " + tree.spelling(other);
}

std::string octal(const typed_syntax& tree, const node& part) {
  const std::string& digits = part.word;
  if (part.shape != form::literal || digits[0] != '0' || !is_digits(digits)) return {};
  const bool is_file_mode = digits.size() == 4 && digits[1] >= '4';
  const bool follows_comma = part.begin != 0 && tree.words[part.begin - 1] == ",";
  if (!part.value.known || *part.value.known < 8 || *part.value.known > 0x1p62 || is_file_mode ||
      follows_comma || works_on_bits(tree))
    return {};
  return "'" + digits + "' is octal, and means " + std::to_string(part.value.known->bits()) +
         "; write " + digits.substr(digits.find_first_not_of('0'));
}

std::string equal_to_nan(const typed_syntax& tree, const node& part) {
  if (!part.is(form::name, {"NAN"}) || part.parent == nullptr ||
      !part.parent->is(form::binary, {"==", "!="}))
    return {};
  const bool equals = part.parent->word == "==";
  return tree.quoted(*part.parent) + " is always " + (equals ? "false" : "true") +
         ", since NaN equals nothing; write " + (equals ? "" : "!") + "isnan(" +
         tree.bare(part.sibling()) + ")";
}

}  // namespace

std::string notation_warning(const typed_syntax& tree, const node& part) {
  for (const auto find :
       {complement, comma, chain, power, masked_comparison, alternative, octal, equal_to_nan}) {
    std::string warning = find(tree, part);
    if (!warning.empty()) return warning;
  }
  return {};
}

}  // namespace lanepack::detail
