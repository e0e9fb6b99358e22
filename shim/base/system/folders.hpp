// Where files belong, and who may write there. Failures are thrown as `std::system_error`.
#pragma once

#include <filesystem>
#include <memory>

namespace lanepack::detail {

/// lanepack's folders among the user's. Empty if the user has none.
std::filesystem::path settings_folder();
std::filesystem::path cache_folder();

/// A folder on a disk for large files, and the variable that chooses it.
std::filesystem::path scratch_folder();
extern const char* const scratch_variable;

/// Throws if the file or folder is known to refuse writes.
void require_writable(const std::filesystem::path& path);

/// Waits for the folder's lock, which is held until the result or the process is gone.
std::shared_ptr<void> lock_folder(const std::filesystem::path& folder);

}  // namespace lanepack::detail
