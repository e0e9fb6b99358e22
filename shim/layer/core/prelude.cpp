#include "layer/core/prelude.hpp"

#include <algorithm>
#include <cctype>

#include "device/sources.hpp"
#include "layer/core/options.hpp"

namespace lanepack::detail {
const source_files& layer_kernels();
}

namespace lanepack::detail::layer {
namespace {

bool in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Moves lanepack's names among the compiler's own. The application may then use the same ones, and
/// even include lanepack/subgroup.h for another back end or width.
std::string with_reserved_names(std::string_view text) {
  std::string out;
  for (size_t at = 0; at < text.size(); ++at) {
    if (at == 0 || !in_name(text[at - 1])) {
      for (const std::string_view prefix : {"lp_", "LP_", "LANEPACK_"}) {
        if (text.substr(at, prefix.size()) == prefix) out += "__";
      }
    }
    out += text[at];
  }
  return out;
}

std::string header(const offer& given, unsigned width, requirements of_kernels) {
  std::string text = "#define LP_WIDTH " + std::to_string(width) + "\n#define LP_BACKEND ";
  text += given.backend;
  text += "\n#define LP_DETAIL_SM " + std::to_string(given.compute_capability);
  text.append("\n#define LP_DETAIL_REQUIRED ").append(required_mark);
  text += "\n#include \"lanepack/khronos.h\"\n";
  // Oclgrind defines the macro of Intel's extension without having it.
  text += given.intel ? "#include \"intel.h\"\n" : "#undef cl_intel_subgroups\n";
  if (of_kernels == requirements::enforced) text += "#include \"required_width.h\"\n";
  return with_reserved_names(expand_includes("lanepack", text, {&layer_kernels()}));
}

}  // namespace

std::string with_header(const std::string& source, const std::string& options, const offer& given,
                        unsigned width, requirements of_kernels) {
  // The header must not see an option such as -Dlane=3.
  std::string hide;
  std::string restore;
  for (std::string name : values_of("-D", options)) {
    name.erase(std::find_if_not(name.begin(), name.end(), in_name), name.end());
    if (name.empty() || name.rfind("cl_", 0) == 0) continue;
    hide.append("#pragma push_macro(\"").append(name).append("\")\n#undef ").append(name) += '\n';
    restore.append("#pragma pop_macro(\"").append(name).append("\")\n");
  }
  return hide + header(given, width, of_kernels) + restore + after_a_header(source);
}

}  // namespace lanepack::detail::layer
