// Reading and writing by offset, with errors that name the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "base/system/descriptor.hpp"

namespace lanepack::cli {

using detail::file_id;
std::optional<file_id> id_of(const std::filesystem::path& path);

/// A little-endian unsigned integer of up to 8 bytes. Those past the end of `data` count as zero.
std::uint64_t integer_at(std::string_view data, std::uint64_t offset, size_t bytes);

/// Owns a descriptor. Sizes and offsets need it to be a regular file's.
class file {
 public:
  static file open_to_read(const std::filesystem::path& path);
  file(const std::function<detail::descriptor()>& open, std::string name);

  /// What messages call this file.
  const std::string& name() const noexcept { return name_; }
  const detail::descriptor& opened() const noexcept { return opened_; }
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
  void sync() const;
  void close();

  [[noreturn]] void fail(const std::string& cause) const;
  /// Gives the system's errors in `step` this file's name.
  template <class Step>
  auto named(const Step& step) const -> decltype(step()) {
    try {
      return step();
    } catch (const std::system_error& failure) {
      fail(failure.code().message());
    }
  }

 private:
  detail::descriptor opened_;
  std::string name_;
  std::uint64_t start_ = 0;
  std::optional<std::uint64_t> part_size_;
};

/// Makes an empty file that is gone once it is closed.
using scratch_maker = std::function<file()>;

}  // namespace lanepack::cli
