// The macros that start a program; see cl_kernels/core/contract.h.
#include <algorithm>
#include <regex>
#include <sstream>

#include "device/quirks.hpp"
#include "expression/typing.hpp"
#include "program/recipe.hpp"
#include "types/type_facts.hpp"

namespace lanepack::detail {
namespace {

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

/// The bytes of the words that an item must be copied by, or 0; see cl_kernels/core/types.h.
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
         word_name(common_word(item.size() * shape.run, widest_word_bytes)) + ", " + copies + ")";
}

}  // namespace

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
  define("GLANCES") << (device.kind == "gpu" && shape.backend != "ptx" ? 7 : 0);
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

}  // namespace lanepack::detail
