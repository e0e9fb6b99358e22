// Reading and writing by offset, with errors that name the file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace lanepack::cli {

/// The device and the inode, which tell a file under any of its names.
using file_id = std::pair<std::uint64_t, std::uint64_t>;
std::optional<file_id> id_of(const std::string& path);

/// A little-endian unsigned integer of up to 8 bytes. Those past the end of `data` count as zero.
std::uint64_t integer_at(std::string_view data, std::uint64_t offset, size_t bytes);

/// Owns a descriptor. Sizes and offsets need it to be a regular file's.
class file {
 public:
  static file open_to_read(const std::string& path);
  /// Takes over `descriptor`, or throws the cause in `errno` if it is negative.
  file(int descriptor, std::string name);
  file(file&& other) noexcept;
  file& operator=(file&& other) noexcept;
  ~file();

  /// What messages call this file.
  const std::string& name() const noexcept { return name_; }
  int descriptor() const noexcept { return descriptor_; }
  file_id id() const;
  std::uint64_t size() const;

  /// These bytes as a file of their own, to read from.
  file part(std::uint64_t offset, std::uint64_t bytes, std::string name) const;
  /// Whether this is a part that leaves out the start.
  bool is_partial() const noexcept { return start_ != 0; }

  /// Throws unless the file holds `bytes` bytes from `offset` on.
  void require(std::uint64_t offset, std::uint64_t bytes) const;
  void read(std::uint64_t offset, char* target, size_t bytes) const;
  std::string read(std::uint64_t offset, size_t bytes) const;
  /// A little-endian unsigned integer of up to 8 bytes.
  std::uint64_t read_integer(std::uint64_t offset, size_t bytes) const;
  void write(std::uint64_t offset, const char* source, size_t bytes) const;
  /// Waits until what was written is on the disk, and reports the errors that only show then.
  void sync() const;
  /// Reports the write errors that a network file system holds back until now.
  void close();

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  int descriptor_;
  std::string name_;
  std::uint64_t start_ = 0;
  std::optional<std::uint64_t> part_size_;
};

/// Makes an empty file that is gone once it is closed.
using scratch_maker = std::function<file()>;

}  // namespace lanepack::cli
