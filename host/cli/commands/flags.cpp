#include "commands/flags.hpp"

#include <filesystem>
#include <iostream>

#include "lanepack/kernel.hpp"
#include "system/self.hpp"

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;

/// Beside the installed command, wherever that was moved, or else in the source tree.
fs::path include_directory() {
  for (const fs::path& place :
       {own_path().parent_path() / LANEPACK_BIN_TO_INCLUDE, fs::u8path(LANEPACK_SOURCE_INCLUDE)}) {
    if (fs::exists(place / "lanepack/subgroup.h")) return fs::canonical(fs::absolute(place));
  }
  throw error("lanepack/subgroup.h is not installed; `lanepack header` prints a copy");
}

}  // namespace

void print_flags(const target_options& target) {
  const std::string directory = include_directory().generic_u8string();
  const std::string options = find_subgroup_target(target.make_engine()).options;
  const char* quote = directory.find(' ') == std::string::npos ? "" : "\"";
  std::cout << "-I" << quote << directory << quote << ' ' << options << '\n';
}

void print_header(const std::string& name) { std::cout << standalone_header(name); }

}  // namespace lanepack::cli
