#include "expression/table_reads.hpp"

#include <algorithm>
#include <map>

namespace lanepack::detail {
namespace {

std::string advanced(const std::string& start, const std::string& steps, const std::string& bytes) {
  return "lpk_advance(" + start + ", " + steps + ", " + bytes + ")";
}

/// A pointer into a table. All but its type's name is OpenCL C.
struct pointer {
  std::string table;
  std::string check;
  std::string entries;
  std::string entry_bytes;
  std::string entry_type;
  std::string cast = {};    // The type that it points at, if that is not the entries'.
  std::string start = "0";  // In bytes, where it was cast.
  std::string offset = {};  // From there, in what it points at. Empty for none.

  static pointer to(const checked_table& table) {
    return {table.name, std::to_string(table.check), "lpk_entries_" + table.name,
            std::to_string(table.entry.size()) + "ul", table.entry.name()};
  }

  std::string type_name() const {
    return cast.empty() ? "__typeof__(" + table + ")" : "global const " + cast + "*";
  }
  std::string unit() const { return cast.empty() ? entry_bytes : "sizeof(" + cast + ")"; }
  std::string steps() const { return offset.empty() ? "0" : offset; }
  std::string in_bytes() const { return offset.empty() ? start : advanced(start, offset, unit()); }

  /// Two terms are added as ulongs, since a pointer does not wrap at 32 bits.
  pointer moved(const std::string& sign, const std::string& by) const {
    pointer next = *this;
    next.offset = offset.empty() && sign == "+"
                      ? "(" + by + ")"
                      : "((ulong)" + steps() + " " + sign + " (" + by + "))";
    return next;
  }

  pointer cast_to(const std::string& target) const {
    if (cast.empty() && target == entry_type) return *this;
    return {table, check, entries, entry_bytes, entry_type, target, in_bytes()};
  }

  std::string index_call() const { return "lpk_index(lpk_bound, " + check + ", " + entries + ", "; }
  std::string piece(const std::string& at, const std::string& bytes) const {
    return "((" + type_name() + ")lpk_piece(lpk_bound, " + check + ", " + table + ", " + entries +
           " * " + entry_bytes + ", " + at + ", " + bytes + "))";
  }
  /// Itself if it points at something in its table, and else a pointer that may be read.
  std::string checked() const {
    if (!cast.empty()) return piece(in_bytes(), unit());
    return "(" + table + " + " + index_call() + steps() + "))";
  }
  /// What it points at, if that is in its table.
  std::string entry() const {
    // A changed index would turn the loads of neighbouring items into a gather.
    const bool runs_with_items =
        names_variable(offset, "i") && offset.find("lpk_") == std::string::npos;
    if (!runs_with_items || !cast.empty() || !is_identifier(table) ||
        !facts_named(entry_type).is_scalar())
      return "*" + checked();
    return "(lpk_entry_" + table + ")(lpk_check(lpk_bound, " + check + ", lpk_is_past(" + entries +
           ", " + offset + ")) ? 0 : " + table + "[" + offset + "])";
  }
};

pointer either(const std::string& test, const pointer& a, const pointer& b) {
  const auto choice = [&](const std::string& first, const std::string& second) {
    return first == second ? first : "(" + test + " ? " + first + " : " + second + ")";
  };
  return {choice(a.table, b.table),
          choice(a.check, b.check),
          choice(a.entries, b.entries),
          choice(a.entry_bytes, b.entry_bytes),
          a.entry_type,
          a.cast,
          choice(a.start, b.start),
          choice("(long)" + a.steps(), "(long)" + b.steps())};
}

/// What a cast's `words` point at, without qualifiers. Empty unless they are a pointer's.
std::string pointee(const std::string& words) {
  std::string name;
  for (const source_token& word : scan_source(words)) {
    if (word.text == "*") return name;
    if (!among(word.text, {"global", "__global", "const", "volatile"}))
      name.append(name.empty() ? "" : " ").append(word.text);
  }
  return {};
}

/// The entries from one vector of a vload function to the next. Empty for any other function.
std::string vector_stride(const std::string& function) {
  for (const std::string_view family : {"vloada_half", "vload_half", "vload"}) {
    if (function.rfind(family, 0) != 0) continue;
    const std::string width = function.substr(family.size());
    if (!among(width, {"", "2", "3", "4", "8", "16"})) break;
    return width.empty() ? "1" : width == "3" && family == "vloada_half" ? "4" : width;
  }
  return {};
}

/// Follows pointers from the leaves up, and rewrites each part that reads through one.
class follower {
 public:
  follower(lowering& job, const std::vector<checked_table>& tables) : job_(job), tables_(tables) {}

  void operator()(const node& part) {
    for (const checked_table& table : tables_) {
      if (part.is(form::name, {table.name})) points(part, pointer::to(table));
    }
    if (part.parts.empty()) return;
    const pointer* left = pointer_of(part.left());
    const pointer* right = pointer_of(part.right());
    if (left == nullptr && right == nullptr) return visit_member(part);
    const bool is_sum = part.is(form::binary, {"+"}) || part.shape == form::index;
    if ((is_sum && left != right) || (part.is(form::binary, {"-"}) && right == nullptr)) {
      const pointer moved =
          (left != nullptr ? left : right)
              ->moved(is_sum ? "+" : "-", text(left != nullptr ? part.right() : part.left()));
      part.shape == form::index ? read(part, moved) : points(part, moved);
    } else if (part.is(form::prefix, {"*"})) {
      read(part, *left);
    } else if (part.shape == form::cast && left == right && !pointee(part.word).empty()) {
      const std::string target = pointee(part.word);
      points(part, left->cast_to(target == "double" && !job_.device.fp64 ? "ulong" : target));
    } else if (part.shape == form::conditional && right != nullptr) {
      const pointer* chosen = pointer_of(*part.parts[1]);
      if (chosen != nullptr && chosen->cast == right->cast)
        points(part, either("(" + text(part.left()) + ")", *chosen, *right));
    } else if (part.shape == form::call && part.parts.size() == 2 && left == nullptr) {
      const std::string stride = vector_stride(part.word);
      if (stride.empty()) return;
      const std::string bytes = stride + " * " + right->unit();
      const std::string at = advanced(right->in_bytes(), text(part.left()), bytes);
      replace(part, part.word + "(0, " + right->piece(at, bytes) + ")");
    }
  }

 private:
  // A choice between tables repeats its test, so nested ones multiply.
  static constexpr size_t most_bytes = 1 << 20;

  /// An entry, or a member of one.
  struct place {
    std::string check;
    std::string sample;  // OpenCL C of the same type.
  };

  std::string text(const node& part) const { return job_.text.of(part); }
  void replace(const node& part, const std::string& with) {
    job_.text.set(part, "(" + with + ") ");
  }
  const pointer* pointer_of(const node& part) const {
    const auto found = pointers_.find(&part);
    return found == pointers_.end() ? nullptr : &found->second;
  }
  void points(const node& part, pointer at) {
    if (at.table.size() + at.start.size() + at.offset.size() > most_bytes)
      throw error("its choices between tables are nested too deeply");
    pointers_.emplace(&part, std::move(at));
  }

  void read(const node& part, const pointer& at) {
    if (part.parent != nullptr && part.parent->is(form::prefix, {"&"}))
      return points(*part.parent, at);
    const bool is_arrow = part.shape == form::prefix && part.begin == part.left().begin;
    replace(part, is_arrow ? at.checked() : at.entry());
    places_.emplace(&part, place{at.check, "(*(" + at.type_name() + ")0)"});
  }

  /// An entry's member may be an array, whose own size then bounds an index.
  void visit_member(const node& part) {
    const auto found = places_.find(&part.left());
    if (found == places_.end() || (part.shape != form::member && part.shape != form::index)) return;
    const auto& [check, whole] = found->second;
    const std::string piece = whole + (part.shape == form::member ? "." + part.word : "[0]");
    places_.emplace(&part, place{check, piece});
    if (part.shape == form::member) return;
    replace(part.right(), "lpk_index(lpk_bound, " + check + ", sizeof(" + whole + ") / sizeof(" +
                              piece + "), (" + text(part.right()) + "))");
  }

  lowering& job_;
  const std::vector<checked_table>& tables_;
  std::map<const node*, pointer> pointers_;
  std::map<const node*, place> places_;
};

}  // namespace

std::function<void(const node&)> read_checker(lowering& job,
                                              const std::vector<checked_table>& tables) {
  return follower(job, tables);
}

std::string with_checked_subscripts(const std::string& text,
                                    const std::vector<checked_table>& tables) {
  if (tables.empty()) return text;
  tokens all{""};
  for (const source_token& token : scan_source(text)) all.emplace_back(token.text);
  all.emplace_back();
  tokens pieces = all;
  std::vector<size_t> open{1};
  for (size_t at = 1; at + 1 < all.size(); ++at) {
    if (among(all[at], {"(", "["})) open.push_back(at);
    if (all[at] == "]" && pieces[open.back()] != "[") pieces[at] = "))]";
    if (among(all[at], {")", "]"})) open.pop_back();
    const auto is_named = [&](const checked_table& each) { return each.name == all[at]; };
    const auto table = std::find_if(tables.begin(), tables.end(), is_named);
    if (table == tables.end() || among(all[at - 1], {".", "->"})) continue;
    const std::string& function = all[open.back() - 1];
    if (all[at + 1] == "[") {
      pieces[at + 1] += pointer::to(*table).index_call() + "(";
    } else if (!is_identifier(function) || !vector_stride(function).empty() ||
               !among(all[at - 1], {"(", ","}) || !among(all[at + 1], {")", ","})) {
      throw error("it is malformed, or too long or unusual to check its reads; write each as " +
                  table->name + "[k]");
    }
  }
  return joined(pieces);
}

}  // namespace lanepack::detail
