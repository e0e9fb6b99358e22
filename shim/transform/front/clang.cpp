#include "transform/front/clang.hpp"

#include <llvm/ADT/STLExtras.h>

#include <list>

#include "device/sources.hpp"

namespace lanepack::detail {
const source_files& transform_declarations();
}

namespace lanepack::detail::transform {
namespace {

using words = std::vector<std::string>;

bool starts_with_any(const std::string& word, std::initializer_list<const char*> prefixes) {
  return llvm::any_of(prefixes, [&](const char* prefix) { return word.rfind(prefix, 0) == 0; });
}

/// The standard's options. Those that only guide a vendor's optimiser are dropped.
words for_clang(const words& options) {
  constexpr std::array kept{"-w", "-cl-single-precision-constant", "-cl-finite-math-only",
                            "-cl-fast-relaxed-math", "-cl-uniform-work-group-size"};
  constexpr std::array dropped{"-g",
                               "-cl-denorms-are-zero",
                               "-cl-fp32-correctly-rounded-divide-sqrt",
                               "-cl-kernel-arg-info",
                               "-cl-mad-enable",
                               "-cl-no-signed-zeros",
                               "-cl-no-subgroup-ifp",
                               "-cl-opt-disable",
                               "-cl-strict-aliasing",
                               "-cl-unsafe-math-optimizations"};
  words out;
  for (auto word = options.begin(); word != options.end(); ++word) {
    if (*word == "-D" || *word == "-U" || *word == "-I" || *word == "-iquote") {
      if (word + 1 == options.end()) throw bad_option("error: nothing follows " + *word + "\n");
      out.push_back(*word);
      out.push_back(*++word);
    } else if (llvm::is_contained(kept, *word) ||
               starts_with_any(*word, {"-D", "-U", "-I", "-W", "-cl-std=CL"})) {
      out.push_back(*word);
    } else if (!word->empty() && !llvm::is_contained(dropped, *word) &&
               !starts_with_any(*word, {"-cl-intel-", "-O"})) {
      throw bad_option("error: unknown build option '" + *word + "'\n");
    }
  }
  return out;
}

finished run_clang(const request& asked, const char* action) {
  // Without -fgnu89-inline, an `inline` helper gets no body.
  words command{LANEPACK_CLANG, "-cc1", action, "-o", "-", "-triple", "spir64", "-x", "cl"};
  command.insert(command.end(),
                 {"-cl-std=CL1.2", "-O0", "-disable-llvm-passes", "-disable-O0-optnone",
                  "-fgnu89-inline", "-debug-info-kind=line-tables-only", "-cl-kernel-arg-info",
                  "-fdebug-compilation-dir=/", "-ffp-contract=on", "-finclude-default-header",
                  "-fdeclare-opencl-builtins", "-internal-isystem", LANEPACK_CLANG_INCLUDE,
                  "--system-header-prefix=lanepack/", "-D__OPENCL_VERSION__=300", "-I."});
  command.push_back("-D__LANEPACK_CHECKS__=" + std::to_string(asked.target.checks));
  command.push_back("-D__LANEPACK_WIDTH__=" + std::to_string(asked.target.width));

  // Clang defines some of the macros, and only for some versions of the language.
  std::string enabled = "-cl-ext=-all";
  std::string macros;
  for (const std::string& name : asked.target.extensions) {
    enabled += ",+" + name;
    if (name.rfind("cl_", 0) == 0 || name == "__opencl_c_subgroups")
      macros.append("#ifndef ").append(name).append("\n#define ").append(name) += " 1\n#endif\n";
  }
  command.push_back(enabled);

  std::list<memory_file> headers;
  for (const auto& [name, text] : asked.headers) {
    command.emplace_back("-remap-file");
    command.push_back("./" + name + ";" + headers.emplace_back(text).path());
  }
  const words options = for_clang(asked.options);
  command.insert(command.end(), options.begin(), options.end());

  return run_process(command, macros + std::string(transform_declarations().at("declarations.h")) +
                                  after_a_header(asked.source, asked.name));
}

}  // namespace

finished preprocess(const request& asked) { return run_clang(asked, "-E"); }
finished compile(const request& asked) { return run_clang(asked, "-emit-llvm-bc"); }

}  // namespace lanepack::detail::transform
