#include "transform/entry.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include "device/sources.hpp"
#include "transform/emit/c_types.hpp"

namespace lanepack::detail {
const source_files& transform_entry();
}

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

bool is_handle(const parameter& own) {
  return own.access != "none" || own.base_type == "sampler_t";
}
std::string handle_type(const parameter& own) {
  return (own.access != "none" ? own.access + " " : "") + own.base_type;
}
bool is_pointer(const parameter& own) {
  return own.address_space != private_space && !is_handle(own);
}

/// Declares parameters with the names of the user's types, which is what clGetKernelArgInfo tells.
/// Of such a type, only the size and the alignment are the user's.
class parameter_writer {
 public:
  std::string declaration(const parameter& own) {
    // The driver has macros with the names of built-in functions, such as `length`.
    definitions_ += own.name.empty() ? "" : "#undef " + own.name + "\n";
    if (is_handle(own)) return handle_type(own) + " ";
    if (!is_pointer(own)) return type_of(own) + " ";
    const auto word_if = [&](const char* word) {
      return StringRef(own.qualifiers).contains(word) ? std::string(word) + " " : "";
    };
    const char* space = own.address_space == local_space      ? "local "
                        : own.address_space == constant_space ? "constant "
                                                              : "global ";
    return space + word_if("const") + word_if("volatile") + type_of(own) + "* " +
           word_if("restrict");
  }

  std::string definitions() const {
    std::string text = definitions_;
    for (const auto& [name, definition] : pointees_) {
      if (values_.count(name) == 0) text += definition;
    }
    for (const auto& [name, definition] : values_) text += definition;
    return text;
  }

 private:
  /// Of what it points to, if it is a pointer.
  std::string type_of(const parameter& own) {
    static const Regex in_the_language(
        "^((u?(char|short|int|long)|float|double)(2|3|4|8|16)?|void|bool|"
        "cl_mem_fence_flags|(atomic_)?(size|ptrdiff|u?intptr)_t|atomic_(u?(int|long)|float|double|"
        "flag))$");
    static const Regex halves("^half(2|3|4|8|16)$");
    static const Regex plain("^((struct|union|enum) )?[A-Za-z_][A-Za-z0-9_]*$");
    const bool points = is_pointer(own);
    std::string name = StringRef(own.type).drop_back(points ? 1 : 0).str();
    if (in_the_language.match(name) || (points && name == "half")) return name;
    // A driver without cl_khr_fp16 has pointers to scalar halves, and nothing else of them.
    if (name == "half") return "ushort";
    if (halves.match(name)) {
      definitions_ +=
          formatv("#ifndef cl_khr_fp16\ntypedef ushort{0} {1};\n#endif\n", name.substr(4), name);
      return name;
    }
    if (points && !plain.match(name)) return "uchar";

    std::string base = StringRef(own.base_type).drop_back(points ? 1 : 0).str();
    if (!in_the_language.match(base)) base = points ? "uchar" : own.held_as;
    auto& known = points ? pointees_ : values_;
    // Objects that are linked may give one name to different types.
    if (!plain.match(name) ||
        (!points && known.count(name) != 0 && known[name] != define(name, base, own)))
      name = "lp_cpu_type" + std::to_string(known.size());
    known[name] = define(name, base, own);
    return name;
  }

  static std::string define(const std::string& name, const std::string& base,
                            const parameter& own) {
    const auto [tag, word] = StringRef(name).split(' ');
    const std::string members =
        formatv("{{ uchar bytes[{0}]; } __attribute__((aligned({1})))",
                std::max<std::uint64_t>(own.bytes, 1), std::max<std::uint64_t>(own.alignment, 1));
    if (tag == "enum") return formatv("#undef {0}\n{1} {{ lp_cpu_value_of_{0} };\n", word, name);
    if (!word.empty()) return formatv("#undef {0}\n{1} {2};\n", word, name, members);
    return formatv("#undef {0}\ntypedef {1} {0};\n", name,
                   own.bytes != 0 ? "struct " + members : base);
  }

  std::string definitions_ =
      "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n";
  std::map<std::string, std::string> values_;
  std::map<std::string, std::string> pointees_;
};

std::string passed(const parameter& own, const std::string& name) {
  if (is_handle(own)) return name;
  if (is_pointer(own)) return "LP_CPU_ADDRESS(" + name + ")";
  if (own.bytes != 0) return "LP_CPU_ADDRESS(&" + name + ")";
  return "__builtin_astype(" + name + ", " + own.held_as + ")";
}

std::string start_of(const std::string& name, const kernel& facts) {
  std::string declared = "lp_cpu_pointer locals, lp_cpu_pointer variables";
  std::string given = "LP_CPU_ADDRESS(&group), frames, locals, variables";
  for (size_t k = 0; k < facts.parameters.size(); ++k) {
    const parameter& own = facts.parameters[k];
    declared += formatv(", {0} own{1}", is_handle(own) ? handle_type(own) : own.held_as, k);
    given += formatv(", own{0}", k);
  }
  std::string call = formatv("__lp_group_{0}({1})", name, given);
  if (facts.regroups)
    call = formatv("__LP_REGROUPED({0}, {1}, {2})", facts.width, facts.reads_size, call);
  return formatv(
      "LP_CPU_PART void __lp_start_{0}(__LP_RANGE, {1}) {{\n"
      "__LP_STAY_APART\n__LP_RUN({2}, {3}, {4}, {5})\n}\n",
      name, declared, facts.frame_bytes, facts.width, facts.together, call);
}

std::string kernel_of(const std::string& name, const kernel& facts, const machine& target,
                      parameter_writer& writer) {
  std::vector<std::string> declared;
  std::vector<std::string> given{"__LP_THIS_RANGE",
                                 facts.local_bytes != 0 ? "LP_CPU_ADDRESS(__lp_locals)" : "0",
                                 "__lp_variables"};
  for (const parameter& own : facts.parameters) {
    const std::string word =
        own.name.empty() ? "__lp_unnamed" + std::to_string(declared.size()) : own.name;
    declared.push_back(writer.declaration(own) + word);
    given.push_back(passed(own, word));
  }
  if (target.has_layer) declared.emplace_back("__LP_HIDDEN");

  // The layer itself answers for the attributes, and launches other work-groups than they say.
  SmallVector<StringRef> attributes;
  if (!target.has_layer) SplitString(facts.attributes, attributes);
  std::string text;
  raw_string_ostream out(text);
  out << "#undef " << name << "\nkernel ";
  for (const StringRef each : attributes) {
    // The driver is not to see subgroups, and may have no halves.
    if (!each.contains("sub_group") && !each.contains("(half"))
      out << "__attribute__((" << each << ")) ";
  }
  out << "void " << name << '(' << join(declared, ", ") << ") {\n";
  if (facts.local_bytes != 0)
    out << "local uchar __lp_locals[" << facts.local_bytes << "] __attribute__((aligned(128)));\n";
  out << "if (__lp_is_chosen()";
  if (facts.regroups) out << " && __lp_has_share(" << facts.width << ')';
  out << ") __lp_start_" << name << '(' << join(given, ", ") << ");\n}\n";
  return text;
}

/// Without the layer, they are a variable of the driver's.
std::string variables_of(const reply& made) {
  if (made.variables.empty()) return "#define __lp_variables 0\n";
  return formatv(
      "#ifndef __opencl_c_program_scope_global_variables\n"
      "#error \"this driver has no variables outside functions; `lanepack run` gives it them\"\n"
      "#endif\n"
      "global uchar __lp_variables[{0}] __attribute__((aligned(128))) = {1};\n",
      made.variables.size(), c_string(made.variables));
}

}  // namespace

std::string entries(const reply& made, const machine& target) {
  parameter_writer writer;
  std::string starts;
  std::string kernels;
  for (const auto& [name, facts] : made.kernels) {
    starts += start_of(name, facts);
    kernels += kernel_of(name, facts, target, writer);
  }
  return formatv("#line 1 \"lanepack\"\n#define LP_CPU_HAS_LAYER {0}\n", int{target.has_layer})
             .str() +
         std::string(transform_entry().at("entry.h")) +
         (target.has_layer ? "" : variables_of(made)) + starts + writer.definitions() + kernels;
}

}  // namespace lanepack::detail::transform
