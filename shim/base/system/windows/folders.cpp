#include "base/system/folders.hpp"

#include "base/system/environment.hpp"
#include "base/system/windows/win32.hpp"

namespace lanepack::detail {
namespace {

namespace fs = std::filesystem;

fs::path folder_under(const char* variable) {
  const fs::path set = win32::widen(environment(variable));
  return set.is_absolute() ? set / "lanepack" : fs::path();
}

}  // namespace

fs::path settings_folder() { return folder_under("APPDATA"); }

fs::path cache_folder() { return folder_under("LOCALAPPDATA"); }

const char* const scratch_variable = "TMP";

fs::path scratch_folder() {
  std::wstring folder(MAX_PATH + 2, L'\0');
  if (GetTempPathW(MAX_PATH + 1, folder.data()) == 0) win32::fail();
  return folder.c_str();
}

void require_writable(const fs::path& path) { win32::open(path, FILE_WRITE_DATA); }

// Only a file can be locked. It stays, since deleting it would let two writers hold different ones.
std::shared_ptr<void> lock_folder(const fs::path& folder) {
  win32::handle held = win32::open(folder / ".lock", GENERIC_WRITE, OPEN_ALWAYS);
  OVERLAPPED from_start{};
  if (!LockFileEx(held.get(), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &from_start)) win32::fail();
  return held;
}

}  // namespace lanepack::detail
