// Open files. Failures are thrown as `std::system_error`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

namespace lanepack::detail {

/// The volume and the number on it, which tell a file under any of its names.
using file_id = std::pair<std::uint64_t, std::uint64_t>;

enum class file_kind { regular, folder, pipe, other };

struct file_facts {
  file_kind kind;
  file_id id;
  std::uint64_t size;
};

/// Nothing if the path leads nowhere. It disturbs no pipe.
std::optional<file_facts> facts_at(const std::filesystem::path& path);

/// Owns one of the C library's numbered files, which no child process inherits.
class descriptor {
 public:
  /// Only with `waits` does opening a named pipe wait for a writer.
  static descriptor open_to_read(const std::filesystem::path& path, bool waits = false);
  static descriptor copy_of(int number);

  explicit descriptor(int number = -1) noexcept : number_(number) {}
  descriptor(descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~descriptor();

  int number() const noexcept { return number_; }
  file_facts facts() const;
  std::uint64_t position() const;

  /// Of a regular file. Each returns how many bytes it moved, which may be fewer than asked.
  size_t read_at(std::uint64_t offset, char* target, size_t bytes) const;
  size_t write_at(std::uint64_t offset, std::string_view bytes) const;
  /// Of a stream. It waits for some bytes, and returns 0 at the end.
  size_t read(char* target, size_t bytes) const;
  void write_all(std::string_view bytes) const;

  /// Waits until what was written is on the disk, and reports the errors that only show then.
  void sync() const;
  /// Reports the write errors that a network file system holds back until now.
  void close();

 private:
  int number_;
};

}  // namespace lanepack::detail
