#include "system/self.hpp"

#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdlib>

#include "base/system/windows/win32.hpp"
// It needs windows.h first.
#include <shellapi.h>

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;
namespace win32 = detail::win32;

std::atomic<const wchar_t*> unfinished{nullptr};

/// The console outlives the command, and keeps its settings.
void borrow_console() {
  static const UINT code_page = GetConsoleOutputCP();
  static const auto give_back = [] { SetConsoleOutputCP(code_page); };
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(give_back);
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        if (const wchar_t* path = unfinished.load()) DeleteFileW(path);
        give_back();
        return FALSE;
      },
      TRUE);
}

}  // namespace

std::vector<std::string> start_command(int /*argc*/, char** /*argv*/) {
  borrow_console();
  for (const int stream : {standard_output, standard_error}) _setmode(stream, _O_BINARY);
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> words;
  for (int k = 0; k < count; ++k) words.push_back(win32::narrow(wide.get()[k]));
  return words;
}

void restore_inherited_signals() {}

fs::path own_path() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

std::string own_program() { return own_path().u8string(); }

// A program without a manifest is told that every Windows is 8, except by the registry.
std::string system_name() {
  wchar_t build[16]{};
  DWORD bytes = sizeof build;
  RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)",
               L"CurrentBuildNumber", RRF_RT_REG_SZ, nullptr, build, &bytes);
  return "Windows build " + win32::narrow(build);
}

// Windows has no memory cap to watch for, never gives a standard stream's handle to a new file, and
// sends no signal for a failed write.
void watch_for_crashes() {}
void reserve_standard_descriptors() {}
void survive_failed_writes(bool /*on_pipes*/) {}

// Its parent's job ends it.
void be_expendable() { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

bool is_terminal(int stream) {
  DWORD mode = 0;
  return GetConsoleMode(win32::handle_of(stream), &mode);
}

detail::descriptor divert_standard_output() {
  detail::descriptor taken = detail::descriptor::copy_of(standard_output);
  _dup2(standard_error, standard_output);
  return taken;
}

void remove_on_interrupt(const fs::path* leftover) {
  unfinished = leftover == nullptr ? nullptr : leftover->c_str();
}

// No path on Windows has one.
fs::path unquoted_path(const fs::path& folder, const fs::path& /*spare*/) { return folder; }

}  // namespace lanepack::cli
