#include "device/sources.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <iomanip>
#include <set>
#include <sstream>

#include "device/declarations.hpp"
#include "device/quirks.hpp"

namespace lanepack::detail {
namespace {

/// Drops blanks and then `word` from the front of `text`, if that is how it starts.
bool consume(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (text.substr(0, word.size()) != word) return false;
  text.remove_prefix(word.size());
  return true;
}

const std::string_view* find(std::string_view path, const std::vector<const source_files*>& sets) {
  for (const source_files* files : sets) {
    if (const auto file = files->find(path); file != files->end()) return &file->second;
  }
  return nullptr;
}

void expand(std::string_view name, std::string_view source,
            const std::vector<const source_files*>& sets, std::set<std::string_view>& once,
            std::string& out) {
  if (once.count(name) != 0) return;
  const auto resume_at = [&](size_t line) {
    out.append("#line ").append(std::to_string(line)).append(" \"").append(name).append("\"\n");
  };
  resume_at(1);
  bool included = false;
  for (size_t number = 1; !source.empty(); ++number) {
    std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    const std::string_view path = included_path(line).value_or("");
    if (const std::string_view* text = find(path, sets)) {
      expand(path, *text, sets, once, out);
      resume_at(number + 1);
      included = true;
      continue;
    }
    if (line == "#pragma once") {
      once.insert(name);
      line = {};
    }
    out.append(line).append("\n");
    // A skipped branch skips its `#line` too, so numbering is restored where a branch ends.
    if (included && consume(line, "#") && (consume(line, "el") || consume(line, "endif")) &&
        line.find_first_of("\\*") == std::string_view::npos) {
      resume_at(number + 1);
    }
  }
}

/// Where the `#line` directives of `source` put its line `number`, as "file:line".
std::string presumed_place(std::string_view source, size_t number) {
  std::istringstream lines{std::string(source)};
  std::string name = "source";
  size_t presumed = 1;
  for (std::string line; --number > 0 && std::getline(lines, line);) {
    ++presumed;
    if (line.rfind("#line ", 0) == 0)
      std::istringstream(line.substr(6)) >> presumed >> std::quoted(name);
  }
  return name + ":" + std::to_string(presumed);
}

}  // namespace

std::optional<std::string_view> included_path(std::string_view line) {
  if (!consume(line, "#") || !consume(line, "include")) return std::nullopt;
  if (!consume(line, "\"") && !consume(line, "<")) return "";
  return line.substr(0, line.find_first_of("\">"));
}

std::string after_a_header(std::string_view source, const std::string& name) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (source.rfind(byte_order_mark, 0) == 0) source.remove_prefix(byte_order_mark.size());
  std::string line = "#line 1 \"";
  for (const char c : name) {
    if (c == '"' || c == '\\') line += '\\';
    line += c == '\n' || c == '\r' ? ' ' : c;
  }
  return line.append("\"\n").append(source);
}

std::string with_presumed_places(std::string log, std::string_view source) {
  for (const std::string_view prefix : {"<kernel>:", "input.cl:"}) {
    for (size_t at = 0; (at = log.find(prefix, at)) != std::string::npos; ++at) {
      size_t number = 0;
      const char* end =
          std::from_chars(&log[at + prefix.size()], log.data() + log.size(), number).ptr;
      if (number != 0) log.replace(at, end - &log[at], presumed_place(source, number));
    }
  }
  return log;
}

std::string expand_includes(std::string_view name, std::string_view source,
                            const std::vector<const source_files*>& others) {
  std::vector<const source_files*> sets = others;
  sets.push_back(&shim_headers());
  std::string out;
  std::set<std::string_view> once;
  expand(name, source, sets, once, out);
  return out;
}

std::vector<std::string> words_of(std::string_view options) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (const char c : options) {
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted || std::isspace(static_cast<unsigned char>(c)) == 0) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

cl_program build_source(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                        const std::string& source, const std::string& options) {
  const char* text = source.c_str();
  cl_program program = create("clCreateProgramWithSource", api.clCreateProgramWithSource, context,
                              1, &text, nullptr);
  try {
    const cl_int status =
        api.clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
      const std::string log =
          with_presumed_places(query_text("clGetProgramBuildInfo", api.clGetProgramBuildInfo,
                                          program, device, CL_PROGRAM_BUILD_LOG),
                               source);
      throw build_error("clBuildProgram failed:\n" + log, log);
    }
    check(status, "clBuildProgram");
  } catch (const std::bad_alloc&) {
    // PoCL lets this out of its compiler with the program still locked, so it cannot be released.
    throw opencl_error("clBuildProgram", CL_OUT_OF_HOST_MEMORY);
  } catch (...) {
    api.clReleaseProgram(program);
    throw;
  }
  return program;
}

cl_program build_with_few_declarations(const cl_icd_dispatch& api, cl_context context,
                                       cl_device_id device, const description& described,
                                       const std::string& source, const std::string& options) {
  const auto declared = parses_every_built_in(described) ? declarations_for(source) : std::nullopt;
  try {
    if (declared)
      return build_source(api, context, device, *declared + source, options + without_opencl_c_h);
  } catch (const build_error& failure) {
    if (!may_lack_a_declaration(failure.log())) throw;
  }
  return build_source(api, context, device, source, options);
}

}  // namespace lanepack::detail
