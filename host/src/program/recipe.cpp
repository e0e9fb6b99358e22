#include "program/recipe.hpp"

#include <list>
#include <set>
#include <sstream>

#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "expression/complaint.hpp"
#include "expression/translate.hpp"
#include "type_facts.hpp"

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

const type& type_of_binding(const expression::binding& b) {
  return std::visit([](const auto& bound) -> const type& { return bound.item_type(); }, b.bound);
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

std::string quoted(const char* role, const expression& source) {
  constexpr size_t most = 200;
  const std::string& text = source.text();
  return std::string("the ") + role + " '" + text.substr(0, most) +
         (text.size() > most ? "...'" : "'");
}

}  // namespace

recipe::recipe(const char* file, plan shape) : file_(file), plan_(std::move(shape)) {
  switches_.reserve(16);
  types_.reserve(3);
}

void recipe::add_type(const char* role, const type& item, size_t alignment, bool seen) {
  types_.push_back({role, item, common_word(item.size(), alignment), seen});
}

void recipe::add_expression(const char* role, const expression& source, const type& item,
                            std::vector<std::string> variables, const type& result) {
  expressions_.push_back({role, &source, item, std::move(variables), result});
}

std::vector<const expression::binding*> recipe::bindings() const {
  std::vector<const expression::binding*> all;
  for (const auto& e : expressions_) {
    for (const auto& bound : e.source->bindings()) all.push_back(&bound);
  }
  return all;
}

std::string recipe::key() const {
  // One file's recipes name the same switches and roles in the same order, so names are left out.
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
  text(plan_.backend);
  numbers({plan_.width, plan_.work_group, plan_.run, plan_.rows, plan_.window, plan_.state_bytes});
  key += plan_.tickets ? '1' : '0';
  for (const auto& [name, on] : switches_) key += on ? '1' : '0';
  for (const auto& t : types_) {
    numbers({t.item.size(), t.word});
    key += t.seen ? 's' : 'm';
    if (t.seen) named(t.item);
  }
  for (const auto& e : expressions_) {
    numbers({e.source->text().size(), e.source->sources().size(), e.source->bindings().size()});
    key += e.source->is_verbatim() ? 'v' : 't';
    text(e.source->text());
    named(e.item);
    for (const std::string& source : e.source->sources()) text(source);
    for (const auto& bound : e.source->bindings()) {
      key += std::holds_alternative<span>(bound.bound) ? '*' : '=';
      text(bound.name);
      named(type_of_binding(bound));
    }
  }
  return key;
}

std::string recipe::declaration(const typed_role& declared, const description& device) const {
  const size_t size = declared.item.size();
  const std::string word = word_name(declared.word);
  const std::string words =
      size == declared.word
          ? word
          : "struct { " + word + " words[" + std::to_string(size / declared.word) + "]; }";
  const number kind = declared.seen ? facts_of(declared.item).component : number::none;
  const std::string seen = declared.seen ? device_name_of(seen_type(declared.item), device)
                                         : "lpk_" + std::string(declared.role);
  const char* coding = kind == number::half       ? "binary16"
                       : kind == number::bfloat16 ? "bfloat16"
                                                  : "plain";
  return std::string(" F(") + declared.role + ", " + words + ", " + seen + ", " + coding + ", " +
         word_name(common_word(size * plan_.run, widest_word)) + ")";
}

std::string recipe::settings_file(const description& device) const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  const auto define = [&](const std::string& name) -> std::ostream& {
    return out << "\n#define LPK_" << name << ' ';
  };
  define("VECTOR") << plan_.is_vector();
  define("PTX_SM") << (plan_.backend == "ptx" ? device.compute_capability : 0);
  define("FP64") << device.fp64;
  define("WORK_GROUP") << plan_.work_group;
  define("RUN") << plan_.run;
  define("ROWS") << plan_.rows;
  define("WINDOW") << plan_.window;
  define("TICKETS") << plan_.tickets;
  define("TICKET_BYTES") << ticket_bytes;
  define("STATE_BYTES") << plan_.state_bytes;
  for (const auto& [name, on] : switches_) define(name) << on;

  define("TYPES(F)");
  for (const auto& t : types_) out << declaration(t, device);

  std::string all;
  for (const auto& e : expressions_) {
    const std::string list = "BINDINGS_" + std::string(e.role) + "(VALUE, TABLE)";
    all += " LPK_" + list;
    define(list);
    for (const auto& bound : e.source->bindings()) {
      out << (std::holds_alternative<span>(bound.bound) ? " TABLE(" : " VALUE(") << e.role << ", "
          << device_name_of(type_of_binding(bound), device) << ", " << bound.name << ')';
    }
  }
  define("BINDINGS(VALUE, TABLE)") << all;
  return out.str();
}

std::pair<std::string, std::string> recipe::users_files() const {
  std::set<std::string_view> written;
  const auto add = [&](std::string& file, std::string_view part) {
    if (written.insert(part).second)
      file.append("#line 1 \"definitions\"\n").append(part).append("\n");
  };
  std::string definitions;
  bool all_defined = true;
  const auto define = [&](const type& item) {
    add(definitions, item.definition());
    all_defined &= facts_of(item).components != 0 || !item.definition().empty();
  };
  for (const auto& t : types_) {
    if (t.seen) define(t.item);
  }
  for (const auto* bound : bindings()) define(type_of_binding(*bound));

  // A type that has no definition is declared in a source, which must then come first.
  std::string sources;
  for (const auto& e : expressions_) {
    for (const std::string& source : e.source->sources())
      add(all_defined ? sources : definitions, source);
  }
  return {definitions, sources};
}

std::string recipe::source(const description& device) const {
  std::list<std::string> texts;
  source_files written;
  written["settings"] = texts.emplace_back(settings_file(device));
  const auto [definitions, sources] = users_files();
  written["definitions"] = definitions;
  written["sources"] = sources;
  for (const auto& e : expressions_) {
    try {
      written[e.role] =
          texts.emplace_back(translate(*e.source, e.item, e.variables, device, e.result));
    } catch (const error& refusal) {
      throw build_error("cannot use " + quoted(e.role, *e.source) + ": " + refusal.what(), {});
    }
  }
  const std::string file = (plan_.is_vector() ? "cpu/" : "") + std::string(file_);
  return expand_includes(file, kernel_sources().at(file), {&written, &kernel_sources()});
}

bool recipe::may_include_files() const {
  const auto [definitions, sources] = users_files();
  std::string users = definitions + sources;
  for (const auto& e : expressions_) users += e.source->text();
  return users.find("include") != std::string::npos;
}

std::string recipe::options(const description& device) const {
  std::string options =
      device.exact_float_division ? "-cl-fp32-correctly-rounded-divide-sqrt " : "";
  if (runs_only_unoptimised_code(device)) options += "-cl-opt-disable -DLPK_INLINE=static ";
  if (plan_.is_vector()) return options + "-cl-std=CL1.2";
  return options + build_options(device, {plan_.backend, plan_.width}) +
         " -DLP_WORK_GROUP_SIZE=" + std::to_string(plan_.work_group);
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
        return quoted(e.role, *e.source) + " does not compile: " + reword(why, *e.source);
    }
    if (is_in("definitions"))
      return "the source given with a type or an expression does not compile: " + line;
    for (const auto& t : types_) {
      if (why.find("lpk_" + std::string(t.role) + "_has_another_size") == std::string::npos)
        continue;
      return "the type " + t.item.name() + " is not " + std::to_string(t.item.size()) +
             " bytes on the device; check its definition and padding";
    }
    break;
  }
  std::string message = std::string(file_) + " does not compile";
  for (const auto& e : expressions_) message += ", with " + quoted(e.role, *e.source);
  return message + ":\n" + log;
}

}  // namespace lanepack::detail
