#include "expression/translate.hpp"

#include <algorithm>
#include <map>

#include "expression/corrections.hpp"
#include "expression/integers.hpp"
#include "expression/tables.hpp"

namespace lanepack::detail {
namespace {

using name_list = std::vector<std::string>;

bool has(const name_list& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// Whether the device holds it as its bits, which cl_kernels/float_bits.h works on.
bool is_soft_double(const type& item, const description& device) {
  return !device.fp64 && facts_of(item).component == number::float64;
}

class translator {
 public:
  translator(const expression& source, const type& item, const std::vector<variable>& variables,
             const description& device)
      : facts_(facts_of(item)), device_(device) {
    for (const variable& each : variables) {
      const type& own = variables_.emplace(each.name, each.item.value_or(item)).first->second;
      const number kind = facts_of(own).component;
      if ((kind == number::float32 || kind == number::bfloat16) && !device.float_subnormals)
        flushed_.push_back(each.name);
      if (is_soft_double(own, device)) doubles_.push_back(each.name);
    }
    const bool flushes = !flushed_.empty();
    for (const auto& [name, bound] : source.bindings()) {
      if (const auto* held = std::get_if<value>(&bound)) {
        if (flushes && held->item_type() == type_of<float>()) flushed_.push_back(name);
        if (is_soft_double(held->item_type(), device)) doubles_.push_back(name);
      } else if (is_soft_double(std::get<span>(bound).item_type(), device)) {
        double_tables_.push_back(name);
      }
    }
  }

  std::string run(const tokens& all) const {
    std::string out;
    for (size_t at = 0; at < all.size();) {
      if (at + 3 < all.size() && all[at] == "as_ulong" && has(doubles_, all[at + 2]) &&
          all[at + 3] == ")") {
        out += all[at + 2] + " ";
        at += 4;
        continue;
      }
      const auto found = comparison_at(all, at);
      const std::string rewritten = found ? compare(*found) : "";
      out += (!rewritten.empty()   ? "(" + rewritten + ")"
              : is_member(all, at) ? all[at]
                                   : word(all[at])) +
             " ";
      at = rewritten.empty() ? at + 1 : found->end;
    }
    return out;
  }

  std::string run_verbatim(const tokens& all) const {
    for (size_t at = 0; at < all.size(); ++at) {
      if (!is_member(all, at) && is_soft(all[at]))
        throw error("the device has no fp64, which '" + all[at] +
                    "' needs; use float, or another device");
    }
    return joined(all);
  }

  /// The bits of `side` as a double, on a device with no fp64.
  std::string widened(const tokens& side) const {
    if (const auto bits = soft_double(side, true)) return *bits;
    return "lpk_widen(" + run(side) + ")";
  }

 private:
  static bool is_member(const tokens& all, size_t at) {
    return at > 0 && (all[at - 1] == "." || all[at - 1] == "->");
  }
  bool is_soft(const std::string& name) const {
    return has(doubles_, name) || has(double_tables_, name);
  }

  /// The bits of `side`, if it is a double that needs no arithmetic.
  std::optional<std::string> soft_double(const tokens& side, bool or_constant) const {
    if (side.empty()) return {};
    const std::string& first = side[0];
    if (side.size() == 1) {
      const auto literal = or_constant ? parse_constant(first) : std::nullopt;
      if (literal) return bits_literal(number::float64, round_to(number::float64, literal->number));
      return has(doubles_, first) ? std::optional(first) : std::nullopt;
    }
    const auto apply = [&](const char* function, const tokens& inner) {
      const auto bits = soft_double(inner, or_constant);
      return bits ? std::optional(function + ("(" + *bits + ")")) : std::nullopt;
    };
    if (first == "-") return apply("lpk_negated", slice(side, 1, side.size()));
    if (const auto inner = enclosed(side, 0, "(")) return apply("", *inner);
    if (const auto inner = enclosed(side, 1, "("); inner && first == "fabs")
      return apply("lpk_magnitude_ulong", *inner);
    if (const auto inner = enclosed(side, 1, "("); inner && first == "as_double" && !device_.fp64)
      return "as_ulong(" + run(*inner) + ")";
    if (const auto index = enclosed(side, 1, "["); index && has(double_tables_, first))
      return first + "[" + run(*index) + "]";
    return {};
  }

  static std::string float_literal(number format, double rounded) {
    return (format == number::float64 ? "as_double(" : "as_float(") +
           bits_literal(format, rounded) + ")";
  }

  /// A suffixed literal keeps its own precision.
  static double rounded(number format, const constant& literal) {
    return round_to(literal.suffix == 'f' ? number::float32 : format, literal.number);
  }

  /// Empty where OpenCL C's own meaning stands.
  std::string compare(const comparison& found) const {
    const auto left = soft_double(found.left, false);
    const auto right = soft_double(found.right, false);
    if (left || right) {
      return "lpk_compare_ulong(" + (left ? *left : widened(found.left)) + ", " +
             (right ? *right : widened(found.right)) + ") " + found.op + " 0";
    }
    const auto simple = as_simple(found);
    return simple ? compare_simply(*simple) : "";
  }

  std::string compare_simply(const simple_comparison& c) const {
    const auto named = variables_.find(c.left.name);
    const type_facts facts = named != variables_.end() ? facts_of(named->second) : facts_;
    if (!facts.is_scalar()) return {};
    const bool with_constant = c.right.name.empty();
    if (has(flushed_, c.left.name) && (with_constant || has(flushed_, c.right.name))) {
      const auto side = [&](const operand& o) {
        if (o.name.empty())
          return bits_literal(facts.component, rounded(facts.component, o.literal));
        const std::string whole = "as_uint(" + o.name + ")";
        return o.magnitude ? "lpk_magnitude_uint(" + whole + ")" : whole;
      };
      return "lpk_compare_uint(" + side(c.left) + ", " + side(c.right) + ") " + c.op + " 0";
    }
    if (!with_constant || named == variables_.end() || c.right.literal.suffix != '\0') return {};
    if (facts.is_integer()) return compare_integer(c, named->second);
    const std::string left =
        c.left.magnitude ? "fabs(" + word(c.left.name) + ")" : word(c.left.name);
    return left + " " + c.op + " " +
           float_literal(facts.component, rounded(facts.component, c.right.literal));
  }

  std::string word(const std::string& token) const {
    if (is_soft(token)) {
      throw error("the device has no fp64, so the double '" + token +
                  "' can only be compared; for arithmetic, make it a float");
    }
    const auto literal = is_number(token) ? parse_constant(token) : std::nullopt;
    if (!literal || !literal->floating || literal->suffix != '\0') return token;
    if (facts_.component == number::float32 || facts_.is_16_bit_float()) {
      return float_literal(number::float32, round_to(number::float32, literal->number));
    }
    if (!device_.fp64)
      throw error("the device has no fp64, so write " + token + " as " + token + "f");
    return token;
  }

  type_facts facts_;
  std::map<std::string, type> variables_;
  const description& device_;
  name_list flushed_;  // Floats that the device's own comparisons could take for 0.
  name_list doubles_;  // These and the next, only without fp64.
  name_list double_tables_;
};

void refuse_tables_as_numbers(const typed_syntax& tree, const expression& source) {
  for (const auto& [name, bound] : source.bindings()) {
    if (!std::holds_alternative<span>(bound) || !uses_as_number(tree, name)) continue;
    std::string message = "'" + name + "' is a table, and is used as a number; write ";
    message.append(name).append("[i] for each item's own entry, or ");
    throw error(message.append(name).append("[0] for the first"));
  }
}

tokens corrected(const typed_syntax& tree, const type& result, bool fp64) {
  rewriting text(tree);
  for (const node& part : tree.nodes) {
    correct_comparison(tree, part, fp64, text);
    correct_literals(tree, part, result, fp64, text);
  }
  return text.of(tree.root());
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
  for (const unsigned bytes : {1, 2, 4}) {
    for (const bool is_unsigned : {true, false}) {
      const meaning narrow = any_integer(is_unsigned, bytes);
      if (whole.is_integer() && narrow.low <= whole.low && whole.high <= narrow.high)
        return type(narrow.type_name);
    }
  }
  return type(whole.is_integer() ? any_integer(whole.is_unsigned(), 8).type_name : whole.type_name);
}

std::string translate(const expression& source, const type& item,
                      const std::vector<variable>& variables, const description& device,
                      const type& result) {
  for (const auto& bound : source.bindings()) {
    const auto is_taken = [&](const variable& each) { return each.name == bound.name; };
    if (std::any_of(variables.begin(), variables.end(), is_taken)) {
      throw error("'" + bound.name + "' is an item, and cannot name a value too");
    }
  }
  tokens all = tokenize(source.text());
  if (const auto tree = analyse(source, item, variables)) {
    refuse_tables_as_numbers(*tree, source);
    if (!source.is_verbatim()) all = corrected(*tree, result, device.fp64);
  }
  const translator in_c(source, item, variables, device);
  if (result == rank_type()) return "lpk_number_rank((" + in_c.run(all) + "))";
  if (!source.is_verbatim())
    return "( " + (is_soft_double(result, device) ? in_c.widened(all) : in_c.run(all)) + ")";
  if (is_soft_double(item, device) || is_soft_double(result, device))
    throw error("the device has no fp64; use float, or another device");
  return "( " + in_c.run_verbatim(all) + ")";
}

}  // namespace lanepack::detail
