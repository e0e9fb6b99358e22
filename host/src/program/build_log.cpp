// Turning a compiler's log into a message in the user's terms.
#include <sstream>

#include "expression/complaint.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

std::string recipe::explain(const std::string& log) const {
  // Compilers write "FILE:LINE:COLUMN: error: WHY", or PoCL "error: FILE:LINE:COLUMN: WHY".
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::string_view mark = "error: ";
    const size_t marked = line.find(mark);
    if (marked == std::string::npos) continue;
    line.erase(marked, mark.size());
    const std::string why =
        line.substr(line.find(": ") == std::string::npos ? 0 : line.find(": ") + 2);
    const auto is_in = [&](const std::string& file) { return line.rfind(file + ":", 0) == 0; };

    for (const auto& e : expressions_) {
      if (is_in(e.role))
        return e.quoted() + " does not compile: " + reword(why, e.source, e.item, e.variables);
    }
    if (is_in("definitions"))
      return "the source given with a type or an expression does not compile: " + line;
    for (const auto& t : types_) {
      if (why.find("lpk_" + t.role + "_has_another_size") == std::string::npos) continue;
      return "the type " + t.item.name() + " is not " + std::to_string(t.item.size()) +
             " bytes on the device; check its definition and padding";
    }
    break;
  }
  std::string message = std::string(file_) + " does not compile";
  for (const auto& e : expressions_) message += ", with " + e.quoted();
  return message + ":\n" + log;
}

}  // namespace lanepack::detail
