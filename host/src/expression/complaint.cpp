#include "expression/complaint.hpp"

#include <algorithm>
#include <utility>

#include "expression/tokens.hpp"
#include "expression/type_errors.hpp"

namespace lanepack::detail {
namespace {

// Each starts with the name or operator that C lacks.
constexpr std::pair<std::string_view, const char*> python_habits[] = {
    {"and ", "write && for 'and'"},
    {"or ", "write || for 'or'"},
    {"not ", "write ! for 'not'"},
    {"* * ", "write pow(a, b) for 'a ** b'"},
    {"if ", "write c ? a : b for 'a if c else b'"},
    {"in ", "write x == a || x == b for 'x in (a, b)', or look x up in a table"},
    {"lambda ", "write only what follows 'lambda x:'"},
    {"np . ", "functions have no 'np.'"},
    {"numpy . ", "functions have no 'numpy.'"},
    {"math . ", "functions have no 'math.'"},
    {"True ", "write true for 'True'"},
    {"False ", "write false for 'False'"},
    {"None ", "no number is 'None'; isnan(x) finds a missing float"},
    {"nan ", "write NAN for 'nan', and isnan(x) to test for it"},
    {"NaN ", "write NAN for 'NaN', and isnan(x) to test for it"},
    {"inf ", "write INFINITY for 'inf'"},
    {"pi ", "write M_PI_F for 'pi', or M_PI for a double"},
    {"int ( ", "write (int)x for 'int(x)'"},
    {"float ( ", "write (float)x for 'float(x)'"},
    {"where ( ", "write c ? a : b for 'where(c, a, b)'"},
    {"minimum ( ", "write min for 'minimum'"},
    {"maximum ( ", "write max for 'maximum'"},
    {"clip ( ", "write clamp for 'clip'"},
    {"power ( ", "write pow for 'power'"},
};

/// Whether the user has given the name a meaning.
bool is_users(std::string_view name, const expression& source) {
  const auto& bindings = source.bindings();
  return std::any_of(bindings.begin(), bindings.end(), [&](auto& b) { return b.name == name; });
}

/// Turns 'lpk_alias' (aka 'type') into 'type'.
void drop_our_aliases(std::string& text) {
  constexpr std::string_view aka = "' (aka '";
  for (size_t at = 0; (at = text.find(aka, at + 1)) != std::string::npos;) {
    const size_t start = text.rfind('\'', at - 1);
    const size_t end = text.find("')", at);
    if (end == std::string::npos || text.find("lpk_", start) > at) continue;
    text.erase(end + 1, 1).erase(start + 1, at + aka.size() - start - 1);
    at = start;
  }
}

}  // namespace

std::string reword(std::string complaint, const expression& source, const type& item,
                   const std::vector<variable>& variables) {
  drop_our_aliases(complaint);
  // Clang spells out a variable's qualifiers, and PoCL renames the built-in functions.
  for (const std::string_view noise : {"const ", "__private ", "_cl_"}) {
    for (size_t at; (at = complaint.find("'" + std::string(noise))) != std::string::npos;)
      complaint.erase(at + 1, noise.size());
  }
  const auto tree = analyse(source, item, variables);
  if (tree && complaint.find("undeclared") == std::string::npos) {
    const std::string cause = type_error(*tree, complaint);
    if (!cause.empty()) complaint = cause;
  }
  const std::string spaced = " " + joined(tokenize(source.text()));
  for (const auto& [habit, advice] : python_habits) {
    if (spaced.find(" " + std::string(habit)) != std::string::npos &&
        !is_users(habit.substr(0, habit.find(' ')), source))
      complaint.append("; ").append(advice);
  }
  return complaint;
}

}  // namespace lanepack::detail
