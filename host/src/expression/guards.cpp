#include "expression/guards.hpp"

#include <algorithm>
#include <set>

#include "expression/constant.hpp"
#include "expression/meaning.hpp"
#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

using names = std::set<std::string_view>;

struct scanned_file {
  explicit scanned_file(std::string_view source)
      : text(source), all(scan_source(source)), may_vary(all.size()) {}

  std::string_view word(size_t at) const { return at < all.size() ? all[at].text : ""; }
  bool names_a_macro(size_t at) const {
    return all[at].in_directive == 3 && word(at - 1) == "define";
  }

  /// The end of the bracket that opens at `at`.
  size_t closing(size_t at) const {
    for (size_t depth = 0; at < all.size(); ++at) {
      if (among(word(at), {"(", "[", "{"})) ++depth;
      if (among(word(at), {")", "]", "}"}) && --depth == 0) break;
    }
    return at;
  }

  size_t next(std::string_view wanted, size_t at) const {
    while (at < all.size() && word(at) != wanted) ++at;
    return at;
  }

  /// Whether an operand surely ends before `at`, and no cast.
  bool follows_operand(size_t at) const {
    const std::string_view last = word(at - 1);
    if (last.empty() || among(last, {"return", "sizeof", "else", "do"})) return false;
    const bool in_macro = all[at].in_directive != 0;
    if (in_macro ? !may_vary[at - 1] : all[at - 1].in_directive != 0) return false;
    if (last != ")") return last == "]" || is_word(last[0]) || is_number(last);
    size_t first = at - 2;
    while (is_identifier(word(first)) || word(first) == "*") --first;
    if (word(first) != "(") return true;
    // Only names in brackets: a call's argument, or else perhaps a type.
    const std::string_view before = word(first - 1);
    return is_identifier(before) && !among(before, {"return", "if", "while"}) &&
           !names_a_macro(first - 1);
  }

  /// Whether what starts at `at` is a negation, a cast or a difference, and so has no address.
  bool starts_number(size_t at) const {
    if (word(at) != "(") return among(word(at), {"-", "~"});
    const size_t end = closing(at);
    if (facts_named(std::string(word(at + 1))).is_scalar() && word(end + 1) != "{") return true;
    bool subtracts = false;
    for (; at < end && !among(word(at), {"[", "*", "->"}); ++at) subtracts |= word(at) == "-";
    return subtracts && at == end;
  }

  std::string_view text;
  std::vector<source_token> all;
  std::vector<bool> may_vary;  // Whether the compiler is sure to need no constant there.
};

/// The last token of what starts at `at`, if that must be constant, or is faster so. Else 0.
size_t end_of_constant(const scanned_file& file, size_t at, const names& macros) {
  const std::string_view word = file.word(at);
  if (word == "case") return file.next(":", at);
  if (among(word, {"constant", "__constant", "static", "enum", "typedef"}) ||
      (word == "const" && among(file.word(at + 1), {"int", "uint", "unsigned", "size_t"})))
    return file.next(";", at);
  if (word == "[") return file.closing(at);
  const bool takes_constants = word == "for" || word[0] == '_' || macros.count(word) != 0;
  return takes_constants && file.word(at + 1) == "(" ? file.closing(at + 1) : 0;
}

void mark_function_bodies(scanned_file& file, const names& macros) {
  bool initialises = false;
  for (size_t at = 0; at < file.all.size(); ++at) {
    const std::string_view word = file.word(at);
    if (file.all[at].in_directive != 0) continue;
    initialises = word == "=" || (initialises && word != ";");
    if (word != "{" || file.word(at - 1) != ")" || initialises) continue;
    for (const size_t end = file.closing(at); at < end; ++at) {
      if (file.all[at].in_directive != 0) continue;
      file.may_vary[at] = true;
      at = std::max(at, end_of_constant(file, at, macros));
    }
  }
}

/// Those that are one expression, and stand nowhere that `constants` has them.
void mark_macros(scanned_file& file, const names& constants) {
  for (size_t at = 0; at < file.all.size(); ++at) {
    if (!file.names_a_macro(at) || constants.count(file.word(at)) != 0) continue;
    const std::string_view name = file.word(at);
    if (file.word(at + 1) == "(" && file.word(at + 1).data() == name.data() + name.size())
      at = file.closing(at + 1);
    const size_t begin = at + 1;
    bool is_expression = true;
    while (at + 1 < file.all.size() && file.all[at + 1].in_directive > 3)
      is_expression &= !among(file.word(++at), {"{", ";", "#", "["});
    for (size_t k = begin; k <= at; ++k) file.may_vary[k] = is_expression;
  }
}

using scanned_files = std::map<std::string_view, scanned_file>;

void mark_what_may_vary(scanned_files& files) {
  names macros;
  for (const auto& [name, file] : files) {
    for (size_t at = 0; at < file.all.size(); ++at) {
      if (file.names_a_macro(at)) macros.insert(file.word(at));
    }
  }
  names constants;
  for (auto& [name, file] : files) {
    if (among(name, {"definitions", "sources"})) {
      mark_function_bodies(file, macros);
    } else {
      file.may_vary.flip();
    }
    for (size_t at = 0; at < file.all.size(); ++at) {
      if (!file.may_vary[at] && !among(file.word(at - 1), {"define", "undef", "ifdef", "ifndef"}))
        constants.insert(file.word(at));
    }
  }
  for (auto& [name, file] : files) mark_macros(file, constants);
}

bool is_sign_of_floats(std::string_view word) {
  const auto has = [&](const char* part) { return word.find(part) != std::string_view::npos; };
  return has("float") || has("double") || has("half") || word.substr(0, 2) == "M_" ||
         parse_constant(word).value_or(constant{}).floating;
}

/// Whether a sign of floats stands beside the operator at `at`, outside any bracket.
bool is_among_floats(const scanned_file& file, size_t at) {
  for (const int step : {-1, 1}) {
    int depth = 0;
    for (size_t k = at + step; k < file.all.size() && depth >= 0; k += step) {
      const std::string_view word = file.word(k);
      depth += among(word, {"(", "["}) ? step : among(word, {")", "]"}) ? -step : 0;
      if (depth != 0) continue;
      if (among(word, {";", "{", "}", ",", "?", ":", "=", "&&", "||", "&", "|", "^"})) break;
      if (is_sign_of_floats(word)) return true;
    }
  }
  return false;
}

/// What a program has of the patterns' parts. One that lacks them pays for no guard.
struct risks {
  void add(const scanned_file& file) {
    for (size_t at = 0; at < file.all.size(); ++at) {
      const std::string_view word = file.word(at);
      const type_facts facts = facts_named(std::string(word));
      narrow_vectors |= facts.components > 1 && facts.component_bytes < 4;
      floats |= is_sign_of_floats(word);
      negates |= among(word, {"-", "-=", "--"});
      multiplies |= word == "*";
      counts_bits |= word == "popcount";
      compares_unsafely |= among(word, {"?", "if", "select", "+", "+=", "-="}) ||
                           (word == "-" && !among(file.word(at - 1), {"<", "<=", ">", ">="}));
    }
  }

  bool floats = false;
  bool narrow_vectors = false;
  bool negates = false;
  bool multiplies = false;
  bool counts_bits = false;
  bool compares_unsafely = false;
};

/// What stands for the token at `at`, with Z for the zero. Empty if it needs no guard.
std::string guard_of(const scanned_file& file, size_t at, const risks& found) {
  const std::string word(file.word(at));
  const std::string_view next = file.word(at + 1);
  if (!is_ordering(word) && !is_equality(word) && !among(word, {"-", "+", "&", "|"})) return {};
  // A guard makes an int of a narrow scalar, and no vector of chars or shorts may meet an int.
  if (found.narrow_vectors &&
      !(among(word, {"&", "|"}) ? found.counts_bits : is_among_floats(file, at)))
    return {};
  if (is_ordering(word) || is_equality(word)) {
    const bool is_risky = found.floats && found.compares_unsafely && next != "NULL";
    return is_risky ? "+ Z " + word + " Z +" : "";
  }
  if (next.empty()) return {};
  const bool starts_with_zero = file.word(at - 1) == "0" &&
                                among(file.word(at - 2), {"(", ")", "=", "?", ":", ",", "return"});
  if (word == "-" && starts_with_zero) return "+ Z -";
  if (word == "-" || word == "+") {
    const bool is_risky = found.floats && (word == "-" || (found.negates && found.multiplies));
    return is_risky && file.follows_operand(at) ? "- Z " + word : "";
  }
  if (!found.negates || is_number(next)) return {};
  if (word == "|") return found.counts_bits ? "| Z |" : "";
  const bool is_binary = file.follows_operand(at) || file.starts_number(at + 1);
  return is_binary ? "& (char)~Z &" : "";
}

std::string with_guards(const scanned_file& file, const risks& found) {
  std::string text;
  const char* copied = file.text.data();
  for (size_t at = 0; at < file.all.size(); ++at) {
    const std::string guard = file.may_vary[at] ? guard_of(file, at, found) : "";
    if (guard.empty()) continue;
    text.append(copied, file.word(at).data());
    for (const char c : " " + guard + " ") text += c == 'Z' ? "lpk_unknown_zero()" : std::string{c};
    copied = file.word(at).data() + file.word(at).size();
  }
  return text.append(copied, file.text.data() + file.text.size());
}

}  // namespace

std::map<std::string_view, std::string> guarded(const source_files& files) {
  scanned_files scanned;
  risks found;
  for (const auto& [name, text] : files) {
    found.add(scanned.emplace(name, text).first->second);
    // By these two, the kernel chooses between the items that they compare.
    found.compares_unsafely |= among(name, {"order", "comparison"});
  }
  scanned.erase("settings");
  mark_what_may_vary(scanned);
  std::map<std::string_view, std::string> all;
  for (const auto& [name, file] : scanned) all[name] = with_guards(file, found);
  return all;
}

}  // namespace lanepack::detail
