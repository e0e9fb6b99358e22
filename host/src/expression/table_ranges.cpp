#include "expression/table_ranges.hpp"

#include <algorithm>
#include <cstring>

#include "expression/reach.hpp"

namespace lanepack::detail {
namespace {

/// The values of an integer that is never negative, and has not wrapped.
struct range {
  double low;
  double high;
  bool is_long;  // Whether its type is known to have 64 bits.

  /// Doubles count exactly up to the first limit, and an int up to the second.
  std::optional<range> if_exact() const {
    if (low < 0 || high >= (is_long ? 0x1p52 : 0x1p31)) return {};
    return *this;
  }
};

class range_finder {
 public:
  range_finder(const expression& source, const type& item, const std::vector<variable>& variables,
               const std::optional<numbering>& indices)
      : source_(source), item_(item), variables_(variables), indices_(indices) {}

  /// Of `index`, where `read` runs.
  std::optional<range> of_index(const node& index, const node& read) {
    index_.reset();
    if (indices_) {
      const auto first = static_cast<double>(indices_->first);
      index_ = range{first, first + static_cast<double>(indices_->count) - 1, true}.if_exact();
    }
    for (const node* part = &read; index_ && part->parent != nullptr; part = part->parent) {
      const node& above = *part->parent;
      if (&above.left() == part) continue;
      if (above.is(form::binary, {"&&", "||"}) && !has_vectors())
        narrow(above.left(), above.word == "&&", 0);
      if (above.shape == form::conditional) narrow(above.left(), &above.right() != part, 0);
    }
    return of(index, 0);
  }

 private:
  static constexpr unsigned most_levels = 16;

  /// Leaves only those `i` for which `test` comes out as `holds`.
  void narrow(const node& test, bool holds, unsigned level) {
    if (level == most_levels || test.shape != form::binary) return;
    if (test.word == (holds ? "&&" : "||")) {
      narrow(test.left(), holds, level + 1);
      narrow(test.right(), holds, level + 1);
    }
    const bool is_left = test.left().is(form::name, {"i"});
    if (!test.compares() || !(is_left || test.right().is(form::name, {"i"}))) return;
    const auto limit = of(is_left ? test.right() : test.left(), 0);
    if (!limit || is_bound("i")) return;
    if (is_equality(test.word)) {
      if ((test.word == "!=") == holds && limit->low == index_->low && limit->high == index_->low)
        ++index_->low;
      return;
    }
    const double gap = (test.word.size() == 1) == holds ? 1 : 0;
    if (((test.word[0] == '<') == is_left) == holds) {
      index_->high = std::min(index_->high, limit->high - gap);
    } else {
      index_->low = std::max(index_->low, limit->low + gap);
    }
  }

  /// Beside a vector, `&&` and `||` skip nothing.
  bool has_vectors() const {
    const auto is_vector = [](const type& each) { return facts_of(each).components > 1; };
    return is_vector(item_) ||
           std::any_of(source_.bindings().begin(), source_.bindings().end(),
                       [&](const auto& each) { return is_vector(type_of_binding(each)); });
  }

  bool is_bound(const std::string& name) const {
    return std::any_of(source_.bindings().begin(), source_.bindings().end(),
                       [&](const expression::binding& each) { return each.name == name; });
  }

  static std::optional<range> of_value(const value& held) {
    const type_facts facts = facts_of(held.item_type());
    if (!facts.is_scalar() || !facts.is_integer()) return {};
    std::uint64_t bits = 0;
    std::memcpy(&bits, held.data(), facts.component_bytes);
    const auto number = static_cast<double>(bits);
    if (number > facts.highest()) return {};
    return range{number, number, facts.component_bytes == 8}.if_exact();
  }

  std::optional<range> of_name(const std::string& name) const {
    for (const expression::binding& each : source_.bindings()) {
      const auto* held = std::get_if<value>(&each.bound);
      if (each.name == name) return held != nullptr ? of_value(*held) : std::nullopt;
    }
    for (const variable& each : variables_) {
      if (each.name != name) continue;
      const type_facts facts = facts_of(each.item.value_or(item_));
      if (!facts.is_scalar() || facts.component != number::unsigned_integer) return {};
      return range{0, facts.highest().rounded(), false}.if_exact();
    }
    return name == "i" ? index_ : std::nullopt;
  }

  std::optional<range> of(const node& part, unsigned level) const {
    if (part.shape == form::name) return of_name(part.word);
    if (part.shape == form::literal && part.value.is_integer() && part.value.known) {
      const double number = part.value.known->rounded();
      return range{number, number, part.value.bytes == 8}.if_exact();
    }
    if (part.shape != form::binary || level == most_levels) return {};
    const auto a = of(part.left(), level + 1);
    const auto b = of(part.right(), level + 1);
    if (part.word == "&" && (a || b)) return range{0, (b ? b : a)->high, false}.if_exact();
    return a && b ? combined(*a, part.word, *b) : std::nullopt;
  }

  static std::optional<range> combined(const range& a, const std::string& op, const range& b) {
    const auto between = [&](double low, double high) {
      return range{std::floor(low), std::floor(high), a.is_long || b.is_long}.if_exact();
    };
    if (op == "+") return between(a.low + b.low, a.high + b.high);
    if (op == "-") return between(a.low - b.high, a.high - b.low);
    if (op == "*") return between(a.low * b.low, a.high * b.high);
    if (op == "/" && b.low > 0) return between(a.low / b.high, a.high / b.low);
    if (op == "%" && b.low > 0) return between(0, b.high - 1);
    return {};
  }

  const expression& source_;
  const type& item_;
  const std::vector<variable>& variables_;
  const std::optional<numbering>& indices_;
  std::optional<range> index_;
};

/// `use` is a table's name.
bool needs_check(const node& use, const span& table, range_finder& ranges) {
  const node* part = &use;
  // Boost.Compute's tables are cast to their own type.
  if (part->parent != nullptr &&
      part->parent->is(form::cast, {"global " + table.item_type().name() + " *"}))
    part = part->parent;
  const node* read = part->parent;
  if (read == nullptr) return false;
  if (read->shape == form::call) return read->word.rfind("vload", 0) == 0;
  if (read->shape != form::index || &read->left() != part) return true;

  // More may be read through an entry's address, or through an array in it.
  const node* whole = read;
  while (whole->parent != nullptr && whole->parent->shape == form::member) whole = whole->parent;
  if (const node* above = whole->parent;
      above != nullptr && &above->left() == whole &&
      (above->shape == form::index || above->is(form::prefix, {"&"})))
    return true;
  const auto index = ranges.of_index(read->right(), *read);
  return !index || index->high >= static_cast<double>(table.size());
}

}  // namespace

std::string tables_to_check(const expression& source, const type& item,
                            const std::vector<variable>& variables,
                            const std::optional<numbering>& indices) {
  std::string checked(source.bindings().size(), '0');
  std::shared_ptr<const parsed_text> parsed;
  range_finder ranges(source, item, variables, indices);
  for (size_t k = 0; k < checked.size(); ++k) {
    const expression::binding& named = source.bindings()[k];
    const auto* table = std::get_if<span>(&named.bound);
    if (table == nullptr) continue;
    if (!parsed) parsed = parse_once(source.text());
    const auto is_checked = [&](const node& part) {
      return part.is(form::name, {named.name}) && needs_check(part, *table, ranges);
    };
    const auto& tree = parsed->tree;
    if (!tree || std::any_of(tree->nodes.begin(), tree->nodes.end(), is_checked)) checked[k] = '1';
  }
  return checked;
}

}  // namespace lanepack::detail
