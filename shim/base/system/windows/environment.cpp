#include "base/system/environment.hpp"

#include "base/system/windows/win32.hpp"

namespace lanepack::detail {

std::string environment(const char* name) {
  const std::wstring wide = win32::widen(name);
  std::wstring text(GetEnvironmentVariableW(wide.c_str(), nullptr, 0), L'\0');
  text.resize(GetEnvironmentVariableW(wide.c_str(), text.data(), static_cast<DWORD>(text.size())));
  return win32::narrow(text.c_str());
}

}  // namespace lanepack::detail
