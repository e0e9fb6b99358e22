// Between lanepack's UTF-8, descriptors and exceptions, and Windows' UTF-16, handles and codes.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace lanepack::detail::win32 {

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

/// Throws `GetLastError` as a `std::system_error`, in errno's words where it has them.
[[noreturn]] void fail();

using handle = std::unique_ptr<void, decltype(&CloseHandle)>;
/// Fails if `made` is null or invalid.
handle owned(HANDLE made);

/// Opens a file or a folder, and lets others read, write, rename and delete it meanwhile.
handle open(const std::wstring& path, DWORD access, DWORD disposition = OPEN_EXISTING);

HANDLE handle_of(int descriptor);
int descriptor_of(handle given);

}  // namespace lanepack::detail::win32
