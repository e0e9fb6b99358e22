#include "expression/translate.hpp"

#include <algorithm>

#include "expression/corrections.hpp"
#include "expression/lowering.hpp"
#include "expression/tables.hpp"

namespace lanepack::detail {
namespace {

void refuse_tables_as_numbers(const typed_syntax& tree, const expression& source) {
  for (const auto& [name, bound] : source.bindings()) {
    if (!std::holds_alternative<span>(bound) || !uses_as_number(tree, name)) continue;
    std::string message = "'" + name + "' is a table, and is used as a number; write ";
    message.append(name).append("[i] for each item's own entry, or ");
    throw error(message.append(name).append("[0] for the first"));
  }
}

void refuse_work_items(const declarations& users, const tokens& words) {
  for (const std::string& word : users.reached_from(words)) {
    if (asks_about_work_items(word) && users.function(word) == nullptr && !users.is_macro(word))
      throw error(word + work_item_advice);
  }
}

/// Without fp64, a macro that names a double would take its bits for an integer.
void refuse_doubles_in_macros(const typed_syntax& tree) {
  for (const std::string& macro : tree.words) {
    if (!tree.users.is_macro(macro)) continue;
    for (const std::string& word : tree.users.expansion_of(macro)) {
      const auto named = tree.names.find(word);
      if (named == tree.names.end() || named->second.type_name != "double") continue;
      std::string message = "the device has no fp64, so the macro " + macro;
      throw error(message.append(" cannot use the double '").append(word) +
                  "'; write it out in the expression");
    }
  }
}

/// An unsuffixed floating literal is a double in C, whatever the tree has made of it.
void write_literal(lowering& job, const node& part) {
  const meaning& value = part.value;
  if (!value.weak || !value.known || !part.parts.empty() || job.is_soft(value)) return;
  const bool is_double = value.kind == number::float64;
  if (is_double ? job.tree.literals == number::float64 : part.shape == form::name) return;
  job.text.replace(part, (is_double ? "as_double(" : "as_float(") +
                             bits_literal(value.kind, round_to(value.kind, *value.known)) + ")");
}

std::string lowered(typed_syntax& tree, const description& device, const type& result,
                    const std::vector<checked_table>& tables, bool is_verbatim) {
  const meaning stored = tree.users.any_of(seen_type(result).name());
  const std::set<const node*> narrowed = widen_literals(tree, stored);
  lowering job{tree, device, rewriting(tree)};
  const auto check_reads = read_checker(job, tables);
  if (!device.fp64) {
    refuse_doubles_in_macros(tree);
    for (size_t at = 0; at < tree.words.size(); ++at) {
      if (tree.words[at] == "double") job.text.replace_token(at, "ulong");
    }
  }
  for (node& part : tree.nodes) {
    if (!is_verbatim && part.compares() &&
        (correct_item_comparison(tree, part, device, job.text) ||
         correct_mixed_comparison(tree, part, device.fp64, job.text)))
      continue;
    write_literal(job, part);
    convert_operands(job, part);
    check_reads(part);
    if (!device.fp64) lower_doubles(job, part);
    lower_arithmetic(job, part);
    if (narrowed.count(&part) == 0) continue;
    convert(job, part, any_of_type("float"));
    job.text.replace(part, "(float)(lpk_0)", {&part});
    part.value = converted(part.value, any_of_type("float"));
  }
  job.text.enclose(tree.root(), "( ", ")");
  convert(job, tree.root(), component_of(stored));
  return job.text.of(tree.root());
}

/// The compiler may follow what we cannot, and has the better message if not.
std::string unparsed(const expression& source, const type& item,
                     const std::vector<variable>& variables, const description& device,
                     const type& result) {
  const auto is_soft = [&](const type& held) { return !device.fp64 && held == type_of<double>(); };
  const auto is_soft_name = [&](const std::string& name, const type& held) {
    return is_soft(held) && names_variable(source.text(), name);
  };
  bool has_doubles = is_soft(result);
  for (const variable& each : variables)
    has_doubles |= is_soft_name(each.name, each.item.value_or(item));
  for (const auto& bound : source.bindings())
    has_doubles |= is_soft_name(bound.name, type_of_binding(bound));

  tokens all = tokenize(source.text());
  const bool is_single = literals_beside(source, item) == number::float32;
  for (std::string& word : all) {
    if (is_single && is_number(word) && of_literal(word, number::float32).weak) word += 'f';
  }
  // A syntax error comes first in the log.
  return "( " + joined(all) + (has_doubles ? ") + lpk_no_fp64_in_syntax_this_unusual" : ")");
}

}  // namespace

const type& truth_type() {
  static const type* const truth = new type("bool", 1, "");
  return *truth;
}

const type& rank_type() {
  static const type* const rank = new type("lpk_rank", sizeof(cl_ulong), "");
  return *rank;
}

std::optional<type> type_of_values(const expression& source, const type& item) {
  const auto tree = analyse(source, item, {"x"});
  if (!tree || !tree->root().value.is_scalar()) return {};
  const meaning& whole = tree->root().value;
  if (whole.is_floating()) return type(whole.type_name);
  for (const unsigned bytes : {1, 2, 4}) {
    for (const bool is_unsigned : {true, false}) {
      const meaning narrow = any_integer(is_unsigned, bytes);
      if (narrow.low <= whole.low && whole.high <= narrow.high) return type(narrow.type_name);
    }
  }
  return type(any_integer(whole.is_unsigned(), 8).type_name);
}

std::string translate(const expression& source, const type& item,
                      const std::vector<variable>& variables, const description& device,
                      const type& result, const std::vector<checked_table>& tables) {
  for (const auto& bound : source.bindings()) {
    const auto is_taken = [&](const variable& each) { return each.name == bound.name; };
    if (std::any_of(variables.begin(), variables.end(), is_taken)) {
      throw error("'" + bound.name + "' is an item, and cannot name a value too");
    }
  }
  refuse_work_items(declarations_of(source, item, variables), tokenize(source.text()));
  auto tree = analyse(source, item, variables);
  if (tree) refuse_tables_as_numbers(*tree, source);
  const std::string text =
      tree ? lowered(*tree, device, result, tables, source.is_verbatim())
           : with_checked_subscripts(unparsed(source, item, variables, device, result), tables);
  return result == rank_type() ? "lpk_number_rank(" + text + ")" : text;
}

}  // namespace lanepack::detail
