#include "base/system/draft.hpp"

#include <vector>

#include "base/system/windows/win32.hpp"

namespace lanepack::detail {
namespace {

/// Whether the file goes when its last handle is closed. False if that cannot be set.
bool set_doomed(const descriptor& file, bool doomed) {
  FILE_DISPOSITION_INFO fate{doomed};
  return SetFileInformationByHandle(win32::handle_of(file.number()), FileDispositionInfo, &fate,
                                    sizeof fate);
}

bool rename_over(const descriptor& file, const std::wstring& target) {
  std::vector<FILE_RENAME_INFO> room(2 +
                                     target.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
  room[0].ReplaceIfExists = TRUE;
  room[0].FileNameLength = static_cast<DWORD>(target.size() * sizeof(wchar_t));
  target.copy(room[0].FileName, target.size());
  return SetFileInformationByHandle(win32::handle_of(file.number()), FileRenameInfo, room.data(),
                                    static_cast<DWORD>(room.size() * sizeof(FILE_RENAME_INFO)));
}

}  // namespace

draft::draft(std::filesystem::path target, unsigned /*mode*/)
    : target_(std::filesystem::absolute(target)) {
  const std::filesystem::path own = target_.parent_path() / hidden_name();
  contents_ = descriptor(
      win32::descriptor_of(win32::open(own, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW)));
  if (!set_doomed(contents_, true)) leftover_ = own;
}

draft::~draft() {
  if (!leftover_.empty()) DeleteFileW(leftover_.c_str());
}

void draft::publish() {
  if (leftover_.empty() && !set_doomed(contents_, false)) win32::fail();
  // Readers and virus scanners hold the target for a moment.
  for (int tries = 100; !rename_over(contents_, target_); Sleep(20)) {
    const DWORD cause = GetLastError();
    if (--tries != 0 && (cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION))
      continue;
    set_doomed(contents_, true);
    SetLastError(cause);
    win32::fail();
  }
  leftover_.clear();
}

}  // namespace lanepack::detail
