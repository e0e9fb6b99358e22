#include "base/system/folders.hpp"

#include <dirent.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/system/environment.hpp"
#include "base/system/posix/errors.hpp"

namespace lanepack::detail {
namespace {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* in_home) {
  // The XDG specification says to ignore a relative path.
  if (const fs::path set = environment(variable); set.is_absolute()) return set / "lanepack";
  if (const fs::path home = environment("HOME"); home.is_absolute())
    return home / in_home / "lanepack";
  return {};
}

}  // namespace

fs::path settings_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

const char* const scratch_variable = "TMPDIR";

// /var/tmp is on a disk even where /tmp lives in memory.
fs::path scratch_folder() {
  if (std::string set = environment(scratch_variable); !set.empty()) return set;
  return ::access("/var/tmp", W_OK | X_OK) == 0 ? "/var/tmp" : "/tmp";
}

void require_writable(const fs::path& path) { or_errno(::access(path.c_str(), W_OK)); }

std::shared_ptr<void> lock_folder(const fs::path& folder) {
  std::unique_ptr<DIR, int (*)(DIR*)> held(::opendir(folder.c_str()), ::closedir);
  if (!held) throw_errno();
  or_errno(::flock(::dirfd(held.get()), LOCK_EX));
  return held;
}

}  // namespace lanepack::detail
