// A recipe's source and build options: the settings, the kernel file, and the user's code.
#include <algorithm>
#include <list>

#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "expression/fitting.hpp"
#include "expression/typing.hpp"
#include "program/recipe.hpp"
#include "program/users_code.hpp"
#include "types/type_facts.hpp"

namespace lanepack::detail {

const source_files& kernel_sources();

namespace {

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

std::string recipe::expression_role::body(const description& device, size_t earlier) const try {
  std::vector<checked_table> tables;
  for (size_t k = 0; k < source.bindings().size(); ++k) {
    const expression::binding& named = source.bindings()[k];
    if (is_checked(k)) tables.push_back({named.name, type_of_binding(named), earlier + k + 1});
  }
  return translate(source, item, variables, device, result, tables);
} catch (const error& refusal) {
  throw build_error("cannot use " + quoted() + ": " + refusal.what(), {});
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

}  // namespace lanepack::detail
