// What tests alone need of the operating system. `system` has a file for each.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace lanepack::test {

/// An empty value unsets it.
void set_variable(const char* name, const std::string& value);
/// Where `detail::settings_folder` is to be.
void move_settings(const std::filesystem::path& home);

/// The most memory that this process has held.
size_t peak_bytes();

enum class rights { none, read, write };
size_t page_bytes();
/// They start with no rights.
char* map_pages(size_t bytes);
bool protect_pages(char* first, size_t bytes, rights given);
void unmap_pages(char* first, size_t bytes);

}  // namespace lanepack::test
