#include "run/named_drivers.hpp"

#include <cstdlib>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>

#include "base/files.hpp"
#include "base/system/environment.hpp"
#include "base/system/folders.hpp"

namespace lanepack::runner {
namespace {

namespace fs = std::filesystem;

/// ocl-icd would show a driver twice that is listed as both libpocl.so.2 and libpocl.so.2.12.0.
std::string without_minor_version(const std::string& library) {
  return std::regex_replace(library, std::regex(R"((\.so\.\d+)[.\d]*$)"), "$1");
}

}  // namespace

void list_named_drivers() {
  std::map<std::string, std::string> drivers;
  const auto add_each = [&](std::istream&& list, char separator) {
    for (std::string library; std::getline(list, library, separator);) {
      if (!library.empty()) drivers.emplace(without_minor_version(library), library);
    }
  };
  add_each(std::istringstream(detail::environment("OCL_ICD_FILENAMES")), ':');
  if (drivers.empty()) return;
  const std::string vendors = detail::environment("OCL_ICD_VENDORS");
  std::error_code missing;
  for (const fs::path& file :
       fs::directory_iterator(vendors.empty() ? "/etc/OpenCL/vendors" : vendors, missing)) {
    if (file.extension() == ".icd") add_each(std::ifstream(file), '\n');
  }

  std::string all;
  for (const auto& [unversioned, library] : drivers) all += library + '\n';
  const fs::path cache = detail::cache_folder();
  if (cache.empty()) return;
  const fs::path folder = cache / "vendors" / std::to_string(std::hash<std::string>()(all)) / "";
  try {
    fs::create_directories(folder);
    unsigned number = 0;
    for (const auto& [unversioned, library] : drivers)
      detail::replace_file(folder / (std::to_string(number++) + ".icd"), library + '\n', false);
  } catch (const std::runtime_error&) {
    return;  // A loader that misses a device for want of it is not taken.
  }
  setenv("OCL_ICD_VENDORS", folder.c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");
}

}  // namespace lanepack::runner
