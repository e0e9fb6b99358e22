#include "base/system/descriptor.hpp"

#include <io.h>

#include <algorithm>

#include "base/system/windows/win32.hpp"

namespace lanepack::detail {
namespace {

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

file_facts facts_behind(HANDLE file) {
  const DWORD type = GetFileType(file);
  if (type != FILE_TYPE_DISK) return {type == FILE_TYPE_PIPE ? file_kind::pipe : file_kind::other};
  BY_HANDLE_FILE_INFORMATION found;
  if (!GetFileInformationByHandle(file, &found)) win32::fail();
  return {
      found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? file_kind::folder : file_kind::regular,
      {found.dwVolumeSerialNumber, joined(found.nFileIndexHigh, found.nFileIndexLow)},
      joined(found.nFileSizeHigh, found.nFileSizeLow)};
}

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

DWORD one_step(size_t bytes) { return static_cast<DWORD>(std::min<size_t>(bytes, 1 << 30)); }

size_t read_some(int file, char* target, size_t bytes, OVERLAPPED* place) {
  DWORD step = 0;
  if (!ReadFile(win32::handle_of(file), target, one_step(bytes), &step, place) &&
      GetLastError() != ERROR_HANDLE_EOF && GetLastError() != ERROR_BROKEN_PIPE)
    win32::fail();
  return step;
}

size_t write_some(int file, std::string_view bytes, OVERLAPPED* place) {
  DWORD step = 0;
  if (WriteFile(win32::handle_of(file), bytes.data(), one_step(bytes.size()), &step, place))
    return step;
  if (GetLastError() == ERROR_NO_DATA) SetLastError(ERROR_BROKEN_PIPE);
  win32::fail();
}

}  // namespace

std::optional<file_facts> facts_at(const std::filesystem::path& path) try {
  // Opening a named pipe would take the one connection that its writer offers.
  if (path.native().rfind(LR"(\\.\pipe\)", 0) == 0)
    return file_facts{file_kind::pipe, {0, std::filesystem::hash_value(path)}};
  return facts_behind(win32::open(path, FILE_READ_ATTRIBUTES).get());
} catch (const std::system_error&) {
  return std::nullopt;
}

descriptor descriptor::open_to_read(const std::filesystem::path& path, bool /*waits*/) {
  return descriptor(win32::descriptor_of(win32::open(path, GENERIC_READ)));
}

descriptor descriptor::copy_of(int number) {
  HANDLE copy = nullptr;
  HANDLE original = win32::handle_of(number);
  // As a source, the invalid handle would mean this process.
  DuplicateHandle(GetCurrentProcess(), original == INVALID_HANDLE_VALUE ? nullptr : original,
                  GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return descriptor(win32::descriptor_of(win32::owned(copy)));
}

descriptor::~descriptor() {
  if (number_ >= 0) _close(number_);
}

file_facts descriptor::facts() const { return facts_behind(win32::handle_of(number_)); }

std::uint64_t descriptor::position() const {
  LARGE_INTEGER found;
  if (!SetFilePointerEx(win32::handle_of(number_), {}, &found, FILE_CURRENT)) win32::fail();
  return found.QuadPart;
}

size_t descriptor::read_at(std::uint64_t offset, char* target, size_t bytes) const {
  OVERLAPPED place = place_at(offset);
  return read_some(number_, target, bytes, &place);
}

size_t descriptor::write_at(std::uint64_t offset, std::string_view bytes) const {
  OVERLAPPED place = place_at(offset);
  return write_some(number_, bytes, &place);
}

size_t descriptor::read(char* target, size_t bytes) const {
  return read_some(number_, target, bytes, nullptr);
}

void descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) bytes.remove_prefix(write_some(number_, bytes, nullptr));
}

void descriptor::sync() const {
  if (!FlushFileBuffers(win32::handle_of(number_))) win32::fail();
}

void descriptor::close() {
  if (_close(std::exchange(number_, -1)) != 0)
    throw std::system_error(errno, std::generic_category());
}

}  // namespace lanepack::detail
