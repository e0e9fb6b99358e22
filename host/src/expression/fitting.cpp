#include "expression/fitting.hpp"

#include <set>

#include "device/quirks.hpp"
#include "expression/guards.hpp"
#include "expression/meaning.hpp"
#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

/// How the functions of each file start.
constexpr std::pair<std::string_view, const char*> helper_files[] = {
    {"lpk_soft_", "soft_double.h"},   {"lpk_to_", "casts.h"},
    {"lpk_abs", "integers.h"},        {"lpk_quotient", "integers.h"},
    {"lpk_remainder", "integers.h"},  {"lpk_divide", "float_division.h"},
    {"lpk_sqrt", "float_division.h"}, {"lpk_number_rank", "rank.h"},
};

std::string helpers_for(const description& device, const source_files& files) {
  std::set<std::string> needed;
  bool has_vectors = false;
  for (const auto& [name, text] : files) {
    if (name == "settings") continue;
    for (const source_token& token : scan_source(text)) {
      has_vectors |= facts_named(std::string(token.text)).components > 1;
      if (token.in_directive == 2 && token.text == "include") needed.insert("work_items.h");
      if (among(token.text, {"ceil", "round"}) && is_intels_gpu_driver(device))
        needed.insert("signed_zeros.h");
      if (among(token.text, {"log", "log2", "log10", "log1p", "pow"}) && pocl_version(device) != 0)
        needed.insert("logarithms.h");
      for (const auto& [start, file] : helper_files) {
        if (token.text.substr(0, start.size()) == start) needed.insert(file);
      }
    }
  }
  if (needed.empty()) return {};
  std::string helpers = has_vectors ? "#define LPK_USES_VECTORS\n" : "";
  if (is_intels_gpu_driver(device)) helpers += "#define LPK_GUARDS\n";
  if (device.exact_float_division) helpers += "#define LPK_DIVIDES_EXACTLY\n";
  for (const std::string& file : needed) helpers += "#include \"numbers/" + file + "\"\n";
  return helpers;
}

/// `source`, with a struct of the bits in place of each `double`.
std::string without_doubles(std::string_view source) {
  std::string boxed;
  const char* copied = source.data();
  for (const source_token& token : scan_source(source)) {
    if (token.text != "double") continue;
    boxed.append(copied, token.text.data()).append("lpk_double_without_fp64");
    copied = token.text.data() + token.text.size();
  }
  return boxed.append(copied, source.data() + source.size());
}

// Without its own braces, a number in a list would be taken for the bits of such a struct.
constexpr const char* require_braces =
    "#pragma clang diagnostic push\n#pragma clang diagnostic error \"-Wmissing-braces\"\n";

}  // namespace

void fit_to_device(const description& device, source_files& files, std::list<std::string>& texts) {
  const auto replace = [&](std::string_view name, std::string text) {
    files[name] = texts.emplace_back(std::move(text));
  };
  const std::string helpers = helpers_for(device, files);
  if (is_intels_gpu_driver(device)) {
    for (auto& [name, text] : guarded(files)) replace(name, std::move(text));
  }
  if (!device.fp64) {
    const std::string definitions = without_doubles(files["definitions"]);
    const std::string sources = without_doubles(files["sources"]);
    if (definitions != files["definitions"] || sources != files["sources"]) {
      replace("definitions", require_braces + definitions + "#pragma clang diagnostic pop\n");
      replace("sources", require_braces + sources);
    }
  }
  replace("sources", helpers + std::string(files["sources"]));
}

}  // namespace lanepack::detail
