#include "base/system/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

#include <system_error>

namespace lanepack::detail::win32 {

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  const int size = static_cast<int>(text.size());
  bytes.resize(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), 3 * size, nullptr, nullptr));
  return bytes;
}

void fail() {
  const std::error_code code(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition usual = code.default_error_condition();
  throw std::system_error(usual.value(), usual.category());
}

handle owned(HANDLE made) {
  if (made == nullptr || made == INVALID_HANDLE_VALUE) fail();
  return {made, CloseHandle};
}

handle open(const std::wstring& path, DWORD access, DWORD disposition) {
  return owned(CreateFileW(path.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

int descriptor_of(handle given) {
  const int made = _open_osfhandle(reinterpret_cast<intptr_t>(given.get()), _O_NOINHERIT);
  if (made < 0) throw std::system_error(errno, std::generic_category());
  static_cast<void>(given.release());
  return made;
}

}  // namespace lanepack::detail::win32
