#include "transform/front/clang.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <list>

#include "device/sources.hpp"
#include "transform/abi/limits.hpp"

namespace lanepack::detail {
const source_files& transform_declarations();
}

namespace lanepack::detail::transform {
namespace {

using words = std::vector<std::string>;

bool starts_with_any(const std::string& word, std::initializer_list<const char*> prefixes) {
  return llvm::any_of(prefixes, [&](const char* prefix) { return word.rfind(prefix, 0) == 0; });
}

/// The standard's options, and clang's for warnings and includes. Those that only guide a vendor's
/// optimiser are dropped.
words for_clang(const words& options) {
  constexpr std::array with_a_value{"-D", "-U", "-I", "-iquote", "-isystem", "-include"};
  constexpr std::array kept{"-w",
                            "-pedantic",
                            "-cl-single-precision-constant",
                            "-cl-finite-math-only",
                            "-cl-fast-relaxed-math",
                            "-cl-uniform-work-group-size"};
  constexpr std::array dropped{"-g",
                               "-cl-denorms-are-zero",
                               "-cl-fp32-correctly-rounded-divide-sqrt",
                               "-cl-kernel-arg-info",
                               "-cl-mad-enable",
                               "-cl-no-signed-zeros",
                               "-cl-no-subgroup-ifp",
                               "-cl-opt-disable",
                               "-cl-strict-aliasing",
                               "-cl-unsafe-math-optimizations",
                               remarks_option};
  words out;
  bool is_c = true;
  for (auto word = options.begin(); word != options.end(); ++word) {
    if (starts_with_any(*word, {"-cl-std="})) is_c = word->find("++") == std::string::npos;
    if (llvm::is_contained(with_a_value, *word)) {
      if (word + 1 == options.end()) throw bad_option("error: nothing follows " + *word + "\n");
      out.push_back(*word);
      out.push_back(*++word);
    } else if (llvm::is_contained(kept, *word) ||
               starts_with_any(*word, {"-D", "-U", "-I", "-W", "-cl-std=CL", "-cl-std=cl"})) {
      out.push_back(*word);
    } else if (!word->empty() && !llvm::is_contained(dropped, *word) &&
               !starts_with_any(*word, {"-cl-intel-", "-cl-nv-", "-O"})) {
      throw bad_option("error: unknown build option '" + *word + "'\n");
    }
  }
  // Otherwise an `inline` helper gets no body, and C++ takes a lock round a static variable.
  out.emplace_back(is_c ? "-fgnu89-inline" : "-fno-threadsafe-statics");
  return out;
}

/// A few macros or templates can ask for any time and memory.
struct allowance {
  std::uint64_t output_bytes;
  unsigned seconds;

  /// The start of a command that runs a program within this.
  words shell() const {
    return {"/bin/sh", "-c",
            llvm::formatv("{{ ulimit -c 0; ulimit -d {0}; ulimit -f {1}; ulimit -t {2}; } "
                          "2>/dev/null; exec \"$@\"",
                          most_compiler_bytes / 1024, output_bytes / 512 + 1, seconds),
            "sh"};
  }

  void require_kept(const finished& clang) const {
    const auto refuse = [](const std::string& reason) {
      throw too_large("error: " + reason + "\n");
    };
    if (clang.output.size() > output_bytes) {
      refuse(
          llvm::formatv("the preprocessed source has over {0} MiB, which is the most that "
                        "lanepack's transform takes",
                        most_source_bytes >> 20));
    }
    if (clang.succeeded) return;
    const llvm::StringRef errors = clang.errors;
    if (errors.contains("LLVM ERROR: out of memory") || errors.contains("std::bad_alloc")) {
      refuse(llvm::formatv(
          "the program is too large: clang ran out of memory, of which it may have {0} MiB at most",
          most_compiler_bytes >> 20));
    }
    if (errors.contains("Stack dump:"))
      refuse("clang crashed, as it does if an expression is nested many thousands deep");
    if (!errors.contains("error"))
      refuse(llvm::formatv("the program is too large: clang was stopped, as it is after {0} s",
                           seconds));
  }
};

finished run_clang(const request& asked, const char* action, const allowance& allowed) {
  words command = allowed.shell();
  command.insert(command.end(),
                 {LANEPACK_CLANG, "-cc1", action, "-o", "-", "-triple", "spir64", "-x", "cl"});
  command.insert(command.end(),
                 {"-cl-std=CL1.2", "-O0", "-disable-llvm-passes", "-disable-O0-optnone",
                  "-debug-info-kind=line-tables-only", "-cl-kernel-arg-info",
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

  finished done =
      run_process(command, macros + std::string(transform_declarations().at("declarations.h")) +
                               after_a_header(asked.source, asked.name));
  allowed.require_kept(done);
  return done;
}

}  // namespace

std::string preprocess(const request& asked) {
  return run_clang(asked, "-E", {most_source_bytes, most_preprocessor_seconds}).output;
}

finished compile(const request& asked) {
  return run_clang(asked, "-emit-llvm-bc", {most_compiler_bytes, most_compiler_seconds});
}

}  // namespace lanepack::detail::transform
