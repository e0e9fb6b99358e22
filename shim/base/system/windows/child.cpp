#include "base/system/child.hpp"

#include <sstream>

#include "base/system/windows/win32.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {
namespace {

/// So that the C library's start-up reads it back as one argument. Backslashes are special only
/// before a quotation mark.
std::string as_argument(const std::string& text) {
  std::string word = "\"";
  size_t backslashes = 0;
  for (const char c : text) {
    if (c == '"') word.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    word += c;
  }
  return word.append(backslashes, '\\') + '"';
}

/// `settings`, and then ours.
std::wstring environment_with(const std::vector<std::string>& settings) {
  std::wstring block;
  for (const std::string& each : settings) block += win32::widen(each) + L'\0';
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> ours(GetEnvironmentStringsW(),
                                                                          FreeEnvironmentStringsW);
  for (const wchar_t* each = ours.get(); *each != L'\0'; each += wcslen(each) + 1)
    block.append(each, wcslen(each) + 1);
  return block;
}

/// Null if we have no such stream.
win32::handle inheritable(int stream) {
  HANDLE copy = nullptr;
  if (HANDLE ours = win32::handle_of(stream); ours != INVALID_HANDLE_VALUE) {
    DuplicateHandle(GetCurrentProcess(), ours, GetCurrentProcess(), &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
  }
  return {copy, CloseHandle};
}

}  // namespace

struct child::process {
  win32::handle job;  // Closing it ends the process, also when this one is killed.
  win32::handle itself;
};

child::child(std::vector<std::string> command, std::vector<std::string> settings,
             std::array<int, 3> streams) try {
  win32::handle job = win32::owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

  std::wstring line;
  for (const std::string& word : command) line += win32::widen(as_argument(word) + ' ');
  const std::array given{inheritable(streams[0]), inheritable(streams[1]), inheritable(streams[2])};
  STARTUPINFOW start{sizeof start};
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = given[0].get();
  start.hStdOutput = given[1].get();
  start.hStdError = given[2].get();
  PROCESS_INFORMATION made;
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                      environment_with(settings).data(), nullptr, &start, &made))
    win32::fail();
  CloseHandle(made.hThread);
  AssignProcessToJobObject(job.get(), made.hProcess);
  running_.reset(new process{std::move(job), win32::owned(made.hProcess)});
} catch (const std::system_error& failure) {
  throw error("cannot run " + command[0] + ": " + failure.code().message());
}

child::~child() {
  if (!running_) return;
  kill();
  WaitForSingleObject(running_->itself.get(), INFINITE);
}

void child::kill() { TerminateProcess(running_->itself.get(), 1); }

std::string child::wait() {
  const std::unique_ptr<process> ended = std::move(running_);
  WaitForSingleObject(ended->itself.get(), INFINITE);
  DWORD status = 0;
  if (!GetExitCodeProcess(ended->itself.get(), &status)) return "an unknown status";
  if (status == 0) return {};
  std::ostringstream text;
  // A crash's code is known in hexadecimal.
  text << "status " << std::showbase << (status > 255 ? std::hex : std::dec) << status;
  return text.str();
}

pipe_ends make_pipe() {
  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (!CreatePipe(&reader, &writer, nullptr, 1 << 16)) win32::fail();
  return {descriptor(win32::descriptor_of(win32::owned(reader))),
          descriptor(win32::descriptor_of(win32::owned(writer)))};
}

}  // namespace lanepack::detail
