#include "tuner/ocloc.hpp"

#include <fstream>
#include <list>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>

#include "base/temporary_folder.hpp"
#include "lanepack/check.hpp"
#include "system/self.hpp"
#include "tuner/logged_child.hpp"

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;
using detail::temporary_folder;

void start_ocloc(std::list<logged_child>& running, std::vector<std::string> arguments,
                 std::vector<std::string> settings, const fs::path& log) try {
  arguments.insert(arguments.begin(), "ocloc");
  running.emplace_back(std::move(arguments), std::move(settings), log);
} catch (const error& failure) {
  throw error(
      std::string(failure.what()) +
      "; it is in intel-opencl-icd on Debian 12, in intel-ocloc later, and in oneAPI on Windows");
}

std::string ask_ocloc(std::vector<std::string> arguments) {
  const temporary_folder scratch;
  std::list<logged_child> running;
  start_ocloc(running, std::move(arguments), {}, scratch / "log");
  running.front().wait();
  return running.front().log();
}

std::string known_targets() {
  const std::string help = ask_ocloc({"compile", "--help"});
  constexpr std::string_view before = "<device_type> can be: ";
  const size_t found = help.find(before);
  if (found == std::string::npos) return "those in `ocloc compile --help`";
  const std::string line =
      help.substr(found + before.size(), help.find('\n', found) - found - before.size());
  return line.substr(0, line.rfind(',', line.find("version")));
}

/// The figures are comments at the top of a listing, and the width is in its name.
listing read_listing(const fs::path& path) {
  listing found;
  const std::string name = path.filename().u8string();
  found.width = std::stoul(name.substr(name.find("_simd") + 5));
  std::ifstream lines(path);
  for (std::string line; std::getline(lines, line);) {
    const auto after = [&](std::string_view start) {
      return line.rfind(start, 0) == 0 ? line.c_str() + start.size() : nullptr;
    };
    if (const char* rest = after("//.kernel ")) found.kernel = rest;
    if (const char* rest = after("//.instCount ")) found.instructions = std::stoull(rest);
    if (const char* rest = after("//.spill size ")) found.spill_bytes = std::stoull(rest);
    if (const char* rest = after("//.private memory size "))
      found.private_bytes = std::stoull(rest);
  }
  const auto stats = nlohmann::json::parse(
      std::ifstream(fs::path(path).replace_extension(".stats.json")), nullptr, false);
  if (stats.is_array() && !stats.empty())
    found.cycles = stats[0].value("numCycles", std::uint64_t{0});
  return found;
}

/// After a spill the compiler tries again, lists both attempts, and keeps the better.
std::vector<listing> read_listings(const fs::path& dump) {
  std::map<std::string, listing> best;
  for (const fs::directory_entry& file : fs::directory_iterator(dump)) {
    if (file.path().extension() != ".asm") continue;
    const listing found = read_listing(file);
    if (found.kernel == "Intel_Symbol_Table_Void_Program") continue;  // The compiler's own.
    listing& kept = best.emplace(found.kernel, found).first->second;
    if (found.spill_bytes < kept.spill_bytes) kept = found;
  }
  std::vector<listing> all;
  all.reserve(best.size());
  for (const auto& [name, each] : best) all.push_back(each);
  return all;
}

}  // namespace

offline_target find_offline_target(const std::string& name) {
  // The name may be a version, or stand for several, newest last. ocloc 22.43 has "dg2" only for
  // compiling.
  std::istringstream answer(name + " " + ask_ocloc({"ids", name == "dg2" ? "acm-g10" : name}));
  std::optional<offline_target> newest;
  for (std::string word; answer >> word && word != "Error:";) {
    unsigned major = 0;
    unsigned minor = 0;
    char dot = 0;
    if (std::istringstream(word) >> major >> dot >> minor && dot == '.')
      newest = {word, {name, major, minor}};
  }
  if (!newest)
    throw error("there is no offline target '" + name + "'; there are " + known_targets());
  return *newest;
}

offline_target with_estimates(offline_target target) {
  // An older compiler aborts when it is asked for an estimate.
  target.estimates_cycles = true;
  const program_source sample{probe_program(), {}};
  target.estimates_cycles = compile_offline(target, {sample})[0].failure.empty();
  return target;
}

std::vector<compilation> compile_offline(const offline_target& target,
                                         const std::vector<program_source>& programs,
                                         const fs::path& folder) {
  const temporary_folder scratch;
  for (const auto& [name, text] : kernel_headers()) scratch.write(fs::path("include") / name, text);
  const auto searching = [](const fs::path& in) { return " -I \"" + in.generic_u8string() + '"'; };
  std::string includes = searching(scratch / "include");
  if (!folder.empty())
    includes += searching(unquoted_path(fs::absolute(folder), scratch / "beside"));

  std::list<logged_child> compilers;
  for (size_t k = 0; k < programs.size(); ++k) {
    const fs::path own = scratch / std::to_string(k);
    const std::string source = scratch.write(own / "source.cl", programs[k].source).u8string();
    std::vector<std::string> settings{"IGC_ShaderDumpEnable=1",
                                      "IGC_DumpToCustomDir=" + own.u8string()};
    if (target.estimates_cycles) settings.emplace_back("IGC_VISAOptions=-dumpVISAJsonStats");
    start_ocloc(compilers,
                {"compile", "-file", source, "-device", target.device, "-out_dir", own.u8string(),
                 "-options", programs[k].options + includes},
                settings, own / "log");
  }

  std::vector<compilation> results;
  for (logged_child& compiler : compilers) {
    const fs::path own = scratch / std::to_string(results.size());
    compilation& result = results.emplace_back();
    if (const std::string failure = compiler.wait(); !failure.empty()) {
      const std::string log = compiler.log();
      result.failure =
          "ocloc failed (" + failure + "):\n" + log.substr(0, log.find("Command was:"));
      continue;
    }
    result.kernels = read_listings(own);
    if (result.kernels.empty()) result.failure = "ocloc listed no kernel";
  }
  return results;
}

}  // namespace lanepack::cli
