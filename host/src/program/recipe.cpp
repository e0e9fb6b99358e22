#include "program/recipe.hpp"

#include <algorithm>
#include <list>
#include <regex>
#include <sstream>

#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "expression/complaint.hpp"
#include "expression/fitting.hpp"
#include "expression/table_reads.hpp"
#include "expression/typing.hpp"
#include "program/users_code.hpp"
#include "types/computation.hpp"
#include "types/type_facts.hpp"

namespace lanepack::detail {

const source_files& kernel_sources();

namespace {

constexpr size_t widest_word = 16;
constexpr size_t key_bytes = 400;  // Enough for most.

/// The widest word that both numbers are multiples of.
size_t common_word(size_t a, size_t b) {
  const size_t all = a | b | widest_word;
  return all & ~(all - 1);
}

std::string word_name(size_t bytes) {
  return bytes == 1   ? "uchar"
         : bytes == 2 ? "ushort"
         : bytes == 4 ? "uint"
         : bytes == 8 ? "ulong"
                      : "uint4";
}

/// Without fp64 a double is seen as its bits, which `translate` lets no arithmetic touch.
std::string device_name_of(const type& item, const description& device) {
  const type_facts facts = facts_of(item);
  if (facts.component != number::float64 || device.fp64) return item.name();
  if (!facts.is_scalar())
    throw error(device.name + " has no fp64, which " + item.name() +
                " needs; use float, or another device");
  return "ulong";
}

/// The bytes of the words that an item must be copied by, or 0; see cl_kernels/types.h.
size_t copied_word(const type& item, size_t word, bool is_seen, const description& device) {
  if (!miscompiles_odd_structs(device)) return 0;
  static const std::regex narrow("char|short|half|bool|^$");
  if (is_seen && facts_of(item).components == 0 && std::regex_search(item.definition(), narrow))
    return 1;
  return item.size() != word && word < 4 ? word : 0;
}

/// An entry of LPK_TYPES.
std::string declaration(const std::string& role, const type& item, size_t word, bool is_seen,
                        const description& device, const plan& shape) {
  const std::string words = item.size() == word ? word_name(word)
                                                : "struct { " + word_name(word) + " words[" +
                                                      std::to_string(item.size() / word) + "]; }";
  const number kind = is_seen ? facts_of(item).component : number::none;
  const std::string seen = is_seen ? device_name_of(seen_type(item), device) : "lpk_" + role;
  const char* coding = kind == number::half       ? "binary16"
                       : kind == number::bfloat16 ? "bfloat16"
                                                  : "plain";
  const size_t copied = copied_word(item, word, is_seen, device);
  std::string copies;
  for (size_t k = 0; copied != 0 && k < item.size() / copied; ++k)
    copies += "LPK_COPY_WORD(" + word_name(copied) + ", " + std::to_string(k) + ")";
  return " F(" + role + ", " + words + ", " + seen + ", " + coding + ", " +
         word_name(common_word(item.size() * shape.run, widest_word)) + ", " + copies + ")";
}

std::string options_for(const description& device, const plan& shape) {
  std::string options =
      device.exact_float_division ? "-cl-fp32-correctly-rounded-divide-sqrt " : "";
  if (runs_only_unoptimised_code(device)) options += "-cl-opt-disable -DLPK_INLINE=static ";
  if (shape.registers != 0 && device.compute_capability != 0)
    options += "-cl-nv-maxrregcount=" + std::to_string(shape.registers) + ' ';
  if (shape.is_vector()) return options + "-cl-std=CL1.2";
  return options + build_options(device, {shape.backend, shape.width}) +
         " -DLP_WORK_GROUP_SIZE=" + std::to_string(shape.work_group);
}

}  // namespace

std::string labelled_expression::quoted() const {
  constexpr size_t most = 200;
  const std::string& text = source.text();
  return std::string("the ") + label + " '" + text.substr(0, most) +
         (text.size() > most ? "...'" : "'");
}

bool recipe::expression_role::is_checked(size_t binding) const {
  return std::holds_alternative<span>(source.bindings()[binding].bound) &&
         (checked.empty() || checked[binding] == '1');
}

bool recipe::expression_role::has_checks() const {
  for (size_t k = 0; k < source.bindings().size(); ++k) {
    if (is_checked(k)) return true;
  }
  return !source.detail_failures().empty();
}

std::string recipe::expression_role::body(const description& device, size_t earlier) const try {
  std::vector<checked_table> tables;
  for (size_t k = 0; k < source.bindings().size(); ++k) {
    const expression::binding& named = source.bindings()[k];
    if (is_checked(k)) tables.push_back({named.name, type_of_binding(named), earlier + k + 1});
  }
  return with_checked_reads(translate(source, item, variables, device, result), tables);
} catch (const error& refusal) {
  throw build_error("cannot use " + quoted() + ": " + refusal.what(), {});
}

recipe::recipe(const char* file, const char* vector_file, const workload& work)
    : file_(file), vector_file_(vector_file), work_(work) {
  switches_.reserve(8);
  types_.reserve(4);
  expressions_.reserve(3);
}

void recipe::set(std::string_view name, bool on) {
  if (on) switches_.push_back(name);
}

bool recipe::is_on(std::string_view name) const {
  return name == "ALWAYS" || std::find(switches_.begin(), switches_.end(), name) != switches_.end();
}

void recipe::add_type(std::string role, const type& item, size_t alignment, bool seen) {
  types_.push_back({std::move(role), item, common_word(item.size(), alignment), seen, nullptr});
}

void recipe::add_source(const char* role, const span& items, size_t alignment, bool seen,
                        size_t written) {
  const computation* made = items.detail_computation();
  add_type(role, items.item_type(), (made != nullptr ? 0 : alignment) | written,
           seen || made != nullptr);
  const char* kind = made == nullptr ? "stored" : made->stored ? "transformed" : "generated";
  types_.back().kind = kind;
  if (made == nullptr) return;

  const std::string raw = types_.back().raw();
  const type& from = (made->stored ? *made->stored : items).item_type();
  if (made->stored) add_type(raw, from, alignment, true);
  expressions_.push_back({{made->stored ? "transform" : "generator", made->make},
                          "make_" + std::string(role),
                          from,
                          std::vector<variable>(made->stored ? 1 : 0, "x"),
                          items.item_type(),
                          "LPK_SIGNATURE_" + (kind + ("(" + (role + (", " + raw + ")")))),
                          numbering{first_computed(items), items.size()}});
}

void recipe::add_expression(const char* role, const expression& source, const type& item,
                            std::vector<variable> variables, const type& result,
                            const char* label) {
  expressions_.push_back(
      {{label != nullptr ? label : role, source}, role, item, std::move(variables), result, {}});
}

std::vector<const expression*> recipe::spare_checks(std::uint64_t first_index) {
  std::vector<const expression*> safe;
  for (auto& e : expressions_) {
    std::optional<numbering> indices = e.own_indices;
    if (!indices && e.role != "measure" && e.variables.back().name == "x")
      indices = {first_index, work_.size};
    e.checked = tables_to_check(e.source, e.item, e.variables, indices);
    if (!e.has_checks()) safe.push_back(&e.source);
  }
  return safe;
}

bool recipe::has_checks() const {
  return std::any_of(expressions_.begin(), expressions_.end(),
                     [](const expression_role& e) { return e.has_checks(); });
}

std::vector<const expression::binding*> recipe::bindings() const {
  std::vector<const expression::binding*> all;
  for (const auto& e : expressions_) {
    for (const auto& bound : e.source.bindings()) all.push_back(&bound);
  }
  return all;
}

std::string recipe::key(const plan& shape) const {
  std::string key;
  key.reserve(key_bytes);
  const auto numbers = [&](std::initializer_list<size_t> all) {
    key.append(reinterpret_cast<const char*>(all.begin()), all.size() * sizeof(size_t));
  };
  const auto text = [&](const std::string& part) { key.append(part.c_str(), part.size() + 1); };
  const auto named = [&](const type& item) {
    text(item.name());
    if (!item.definition().empty()) text(item.definition());
  };

  key.append(file_);
  text(shape.backend);
  numbers({shape.width, shape.work_group, shape.run, shape.rows, shape.window, shape.state_bytes,
           shape.counters, shape.registers});
  key += shape.tickets ? '1' : '0';
  for (const std::string_view name : switches_) key.append(name) += ' ';
  for (const auto& t : types_) {
    text(t.role);
    numbers({t.item.size(), t.word});
    key += t.seen ? 's' : 'm';
    if (t.seen) named(t.item);
  }
  for (const auto& e : expressions_) {
    numbers({e.source.text().size(), e.source.sources().size(), e.source.bindings().size(),
             e.checks()});
    key += e.source.is_verbatim() ? 'v' : 't';
    text(e.role);
    text(e.source.text());
    named(e.item);
    for (const std::string& source : e.source.sources()) text(source);
    for (size_t k = 0; k < e.source.bindings().size(); ++k) {
      const expression::binding& bound = e.source.bindings()[k];
      key += e.is_checked(k) ? '?' : std::holds_alternative<span>(bound.bound) ? '*' : '=';
      text(bound.name);
      named(type_of_binding(bound));
    }
  }
  return key;
}

std::string recipe::settings_file(const description& device, const plan& shape) const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  const auto define = [&](std::string_view name) -> std::ostream& {
    return out << "\n#define LPK_" << name << ' ';
  };
  define("VECTOR") << shape.is_vector();
  define("PTX_SM") << (shape.backend == "ptx" ? device.compute_capability : 0);
  define("UNITS") << (shape.backend == "ptx" ? device.compute_units : 1);
  define("FP64") << device.fp64;
  define("WORK_GROUP") << shape.work_group;
  define("RUN") << shape.run;
  define("ROWS") << shape.rows;
  define("WINDOW") << shape.window;
  define("TICKETS") << shape.tickets;
  define("TICKET_BYTES") << ticket_bytes;
  define("STATE_BYTES") << shape.state_bytes;
  define("COUNTERS") << shape.counters;
  define("COPIES_WORDS") << std::any_of(types_.begin(), types_.end(), [&](const typed_role& t) {
    return copied_word(t.item, t.word, t.seen, device) != 0;
  });
  define("USERS_TYPES") << 1;
  define("CHECKS") << has_checks();
  for (const std::string_view name : switches_) define(name) << 1;

  define("TYPES(F)");
  for (const auto& t : types_) out << declaration(t.role, t.item, t.word, t.seen, device, shape);
  define("SOURCES(F)");
  for (const auto& t : types_) {
    if (t.kind != nullptr) out << " F(" << t.role << ", " << t.raw() << ", " << t.kind << ')';
  }

  std::string all;
  for (const auto& e : expressions_) {
    const std::string list = "BINDINGS_" + e.role + "(VALUE, TABLE)";
    all += " LPK_" + list;
    define(list);
    for (const auto& bound : e.source.bindings()) {
      out << (std::holds_alternative<span>(bound.bound) ? " TABLE(" : " VALUE(") << e.role << ", "
          << device_name_of(type_of_binding(bound), device) << ", " << bound.name << ')';
    }
  }
  define("BINDINGS(VALUE, TABLE)") << all;
  return out.str();
}

std::pair<std::string, std::string> recipe::users_files() const {
  std::vector<std::string_view> texts;
  const auto add = [&](std::string_view text) {
    if (std::find(texts.begin(), texts.end(), text) == texts.end()) texts.push_back(text);
  };
  bool all_defined = true;
  const auto define = [&](const type& item) {
    add(item.definition());
    all_defined &= facts_of(item).components != 0 || !item.definition().empty();
  };
  for (const auto& t : types_) {
    if (t.seen) define(t.item);
  }
  for (const auto* bound : bindings()) define(type_of_binding(*bound));
  const size_t of_types = texts.size();
  for (const auto& e : expressions_) {
    for (const std::string& source : e.source.sources()) add(source);
  }

  // A type that has no definition is declared in a source, which must then come first.
  std::string definitions;
  std::string sources;
  const std::vector<std::string> guarded = without_repeats(texts);
  for (size_t k = 0; k < guarded.size(); ++k) {
    (k < of_types || !all_defined ? definitions : sources) +=
        "#line 1 \"definitions\"\n" + guarded[k] + "\n";
  }
  return {definitions, sources};
}

std::string recipe::source(const description& device, const plan& shape) const {
  std::list<std::string> texts;
  source_files written;
  written["settings"] = texts.emplace_back(settings_file(device, shape));
  const auto [definitions, sources] = users_files();
  written["definitions"] = definitions;
  written["sources"] = sources;
  const auto include = [](const std::string& file) { return "\n#include \"" + file + "\"\n"; };
  std::string program =
      include("settings") + include(shape.is_vector() ? vector_file_ : file_) + include("sources");
  size_t checks = 0;
  for (const auto& e : expressions_) {
    const std::string failures = std::to_string(checks + e.source.bindings().size() + 1);
    program += (e.signature.empty() ? "LPK_SIGNATURE_" + e.role : e.signature) +
               " { LPK_NAME_BINDINGS(" + e.role + ", " + failures + "); return" + include(e.role) +
               "; }\n";
    written[e.role] = texts.emplace_back(e.body(device, checks));
    checks += e.checks();
  }
  fit_to_device(device, written, texts);
  return expand_includes("program", program, {&written, &kernel_sources()});
}

bool recipe::may_include_files() const {
  const auto [definitions, sources] = users_files();
  std::string users = definitions + sources;
  for (const auto& e : expressions_) users += e.source.text();
  return users.find("include") != std::string::npos;
}

program_text recipe::text(const description& device, const plan& shape) const {
  const char* addressing =
      is_on("HUGE_BUFFERS") ? " -cl-intel-greater-than-4GB-buffer-required" : "";
  return {source(device, shape), options_for(device, shape) + addressing};
}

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
