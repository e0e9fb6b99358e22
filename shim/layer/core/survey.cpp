#include "layer/core/survey.hpp"

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "device/sources.hpp"
#include "layer/core/options.hpp"
#include "layer/core/prelude.hpp"

namespace lanepack::detail::layer {
namespace {

namespace fs = std::filesystem;

struct reader {
  std::vector<std::string> folders;
  std::set<fs::path> seen;
  survey found;

  void read(std::istream&& text, const fs::path& folder) {
    for (std::string line; std::getline(text, line);) {
      if (const auto path = included_path(line)) include(*path, folder);
      for (size_t at = 0; (at = line.find(width_attribute, at)) != std::string::npos;) {
        found.requires_width = true;
        line.erase(at, width_attribute.size());
      }
      for (const char* part : {"sub_group", "_subgroup", "-subgroup"})
        found.uses_subgroups |= line.find(part) != std::string::npos;
    }
  }

  /// Reads every file that the compiler might take for `path`.
  void include(const fs::path& path, const fs::path& beside) {
    if (path.empty()) {
      found = {true, true};
      return;
    }
    const auto look_in = [&](const fs::path& folder) {
      std::error_code missing;
      const fs::path file = fs::canonical(folder / path, missing);
      if (fs::is_regular_file(file, missing) && seen.insert(file).second)
        read(std::ifstream(file), (folder / path).parent_path());
    };
    look_in(beside);
    for (const std::string& folder : folders) look_in(folder);
  }
};

}  // namespace

survey take_survey(const std::string& source, const std::string& options,
                   const std::vector<std::string>& headers) {
  reader files{values_of("-I", options)};
  files.folders.emplace_back(".");
  files.read(std::istringstream(source), ".");
  files.read(std::istringstream(options), ".");
  for (const std::string& text : headers) files.read(std::istringstream(text), ".");
  return files.found;
}

}  // namespace lanepack::detail::layer
